package instance

import (
	"cmp"
	"slices"
	"strings"
)

// A record holds the named fields of an Essence or JSON file, in any order.
type record struct {
	n, numdiags            *number
	placed, blocked, diags *list
}

// A list is a field whose value is pairs of numbers.
type list struct {
	name  token
	pairs []pair
}

// readEssence reads lines such as "letting n = 8", "letting n be 8" and "n = 8".
func readEssence(s *scanner) Instance {
	if s.accept("language") {
		skipLanguage(s)
	}
	var r record
	letting := false
	for s.more() {
		letting = s.accept("letting") || letting
		if s.token.kind != word {
			s.want("a name such as n, init, blocks or diags")
		}
		name := s.take()
		r.refuseSecondList(s, name)
		if s.accept(":") {
			skipDomain(s)
		}
		if !s.accept("=") && !s.accept("be") {
			s.want(`"=" or "be" after ` + name.String())
		}
		r.readValue(s, name)
		_ = s.accept(";") || s.accept(",")
	}
	if r.blocked != nil && !letting {
		const remedy = `write "letting blocks" for 1, or JSON for 0`
		s.failAt(r.blocked.name.at, "cannot tell whether these blocks count from 0 or 1: %s", remedy)
	}
	return r.instance(s, 1)
}

// refuseSecondList keeps an Essence file to one list. Its init counts from 0 and its blocks from 1,
// and the author of a file with both is unlikely to have meant that.
func (r *record) refuseSecondList(s *scanner, name token) {
	earlier := r.someList()
	if earlier != nil && isList(name) && !name.is(earlier.name.text) {
		s.failAt(name.at, "%v cannot follow %v: only a JSON instance may have several lists", name, earlier.name)
	}
}

// skipDomain passes over the type after a name, which says nothing that its value does not.
func skipDomain(s *scanner) {
	for s.more() && !s.token.is("=") && !s.token.is("be") && !s.token.is("letting") {
		s.take()
	}
}

// skipLanguage passes over the rest of "language ESSENCE' 1.0".
func skipLanguage(s *scanner) {
	if !strings.HasPrefix(strings.ToLower(s.token.text), "essence") {
		s.want("ESSENCE'")
	}
	s.take()
	_ = s.accept("'") || s.accept("’") || s.accept("prime")
	if s.token.kind == numeral {
		s.take()
	}
}

// readJSON reads one object. Unlike a JSON library it keeps the place of every
// number, and allows comments and trailing commas.
func readJSON(s *scanner) Instance {
	var r record
	var doubtful *token // a field that was passed over, and may have been meant as the board
	s.expect("{")
	for s.more() && !s.token.is("}") {
		if s.token.kind != quoted {
			s.want(`a name in double quotes, such as "n"`)
			break
		}
		name := s.take()
		name.text = name.text[1 : len(name.text)-1]
		s.expect(":")
		if s.token.kind == quoted && !isField(name) {
			s.take() // a title or a remark cannot change the board
			if !slices.ContainsFunc(captions, name.is) {
				doubtful = &name
			}
		} else {
			r.readValue(s, name)
		}
		if !s.token.is("}") && !s.accept(",") {
			s.want(`"," or "}"`)
		}
	}
	s.expect("}")
	if s.more() {
		s.want("the end of the file")
	}
	if doubtful != nil && r.someList() == nil {
		const remedy = `give init, blocks or diags, or "blocks": [] for the open board`
		s.failAt(doubtful.at, "cannot tell whether %v describes the board: %s", *doubtful, remedy)
	}
	return r.instance(s, 0)
}

// captions are the names of fields that plainly do not describe the squares.
var captions = []string{"name", "title", "comment", "description", "author", "source"}

func (r *record) someList() *list { return cmp.Or(r.placed, r.blocked, r.diags) }

func isList(name token) bool  { return name.is("init") || name.is("blocks") || name.is("diags") }
func isField(name token) bool { return name.is("n") || name.is("numdiags") || isList(name) }

func (r *record) readValue(s *scanner, name token) {
	readList := func() list { return list{name, readPairs(s)} }
	switch strings.ToLower(name.text) {
	case "n":
		setOnce(s, name, &r.n, s.number)
	case "numdiags":
		setOnce(s, name, &r.numdiags, s.number)
	case "init":
		setOnce(s, name, &r.placed, readList)
	case "blocks":
		setOnce(s, name, &r.blocked, readList)
	case "diags":
		setOnce(s, name, &r.diags, readList)
	default:
		s.failAt(name.at, "unknown field %v: want n, init, blocks, numdiags or diags", name)
	}
}

// setOnce reads the value of a field, unless the field has one already.
func setOnce[T any](s *scanner, name token, field **T, read func() T) {
	if *field != nil {
		s.failAt(name.at, "%v is given twice", name)
		return
	}
	*field = new(read())
}

// readPairs reads [[1, 2], [3, 4]].
func readPairs(s *scanner) []pair {
	var pairs []pair
	s.expect("[")
	for s.accept("[") {
		first := s.number()
		s.expect(",")
		pairs = append(pairs, pair{first, s.number()})
		s.accept(",")
		closeMatrix(s, `"]" after two numbers`)
		if !s.accept(",") {
			closeMatrix(s, `"," or "]"`)
			return pairs
		}
	}
	closeMatrix(s, `"[" or "]"`)
	return pairs
}

// closeMatrix takes the closing bracket. Before it Essence may name the indexes,
// as in [3, 1; int(1..2)], which says nothing of the values.
func closeMatrix(s *scanner, want string) {
	if s.token.is(";") && s.peek().is("int") {
		s.take()
		s.take()
		s.expect("(")
		for s.token.kind == numeral || s.token.is("..") || s.token.is(",") {
			s.take()
		}
		s.expect(")")
	}
	if !s.accept("]") {
		s.want(want)
	}
}

// instance checks the fields against each other, once all are read.
// With no list, it is the open board.
func (r *record) instance(s *scanner, blocksFrom int32) Instance {
	switch {
	case r.n == nil:
		s.failAt(s.token.at, "the file ends without giving n")
	case r.numdiags != nil && r.diags == nil:
		s.failAt(r.numdiags.at, "numdiags goes with diags, which the file does not give")
	case r.numdiags != nil && int(r.numdiags.value) != len(r.diags.pairs):
		s.failAt(r.numdiags.at, "numdiags is %d, but diags lists %d", r.numdiags.value, len(r.diags.pairs))
	}
	if s.err != nil {
		return Instance{}
	}
	in := Instance{N: s.size(*r.n)}
	if r.placed != nil {
		in.Placed = s.squares(r.placed.pairs, in.N, 0)
	}
	if r.blocked != nil {
		in.Blocked = s.squares(r.blocked.pairs, in.N, blocksFrom)
	}
	if r.diags != nil {
		in.ListsDiagonals = true
		in.Diagonals = s.diagonals(r.diags.pairs, in.N)
	}
	return in
}

func (s *scanner) diagonals(pairs []pair, n int) []Diagonal {
	diagonals := make([]Diagonal, len(pairs))
	for i, p := range pairs {
		k, family := p[0], p[1]
		switch {
		case k.value < 0 || int(k.value) > 2*n-2:
			s.failAt(k.at, "diagonal %d is off the %d by %d board: diagonals run from 0 to 2n - 2", k.value, n, n)
			return nil
		case family.value != 0 && family.value != 1:
			s.failAt(family.at, "a diagonal's type is 0 or 1, not %d", family.value)
			return nil
		}
		diagonals[i] = Diagonal{k.value, family.value == 1}
	}
	return diagonals
}
