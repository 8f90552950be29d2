package printout

import (
	"cmp"
	"slices"
	"strings"
)

// A Rank is how plainly a text calls a number its count of solutions.
type Rank int

// The ranks.
const (
	isSize    Rank = iota - 2 // of a board
	explained                 // as a measure of something else, or an index
	Mention                   // it is quoted, or a bound, or said of another board
	Vague                     // no word near it is understood
	Bare                      // it is alone in its line, or after n in a table
	Likely                    // a word near it may name a total
	Total                     // every word of its label is understood, and they name a total
)

// A Role is what the words around a number say of it.
type Role struct {
	Rank    Rank
	Classes bool // it is called unique or fundamental
	Bound   bool // it is marked as a lower bound, as in "1+"
	Whole   bool // it is called the total or the number, and so does not only count what was printed
	Serial  bool // it may only number the boards that were printed, as in "Answer: 1" or "1 solution"
	Titles  bool // it follows a word such as "Solution" directly

	inexact bool // it has a multiplier
}

// A rule gives a rank to a number by the classes of the words before and after it.
type rule struct {
	rank          Rank
	onlyN         bool // it holds for n alone, and only where the line has not named n yet
	before, after expression
}

const (
	anyValue, onlyN = false, true

	// A label names a total only if all its words are plain. It names a measure by its first phrase.
	plain      = `((solutions?|total|number|found|good|unique|size) )*`
	namesTotal = `(solutions|total|good boards|boards found) `
	totalLabel = `^(link (queens |solution )*)*(: )?` + plain + namesTotal + plain +
		`((link|queens) ` + plain + `)*(: )?$`
	measureLabel = `^((word|total|number|solution|size|queens|found|index|boards|unique|bound) )*measure ` +
		`((measure|word|total|number|found|boards|queens|index) )*((link|per) .*)?(: )?$`
	counted   = `(solutions|boards|total) `
	labelWord = `(word|solutions?|boards|total|number|found|good|unique|size|measure|index)`
)

// rules are tried in order. A number that none of them fits is [Vague].
//
//nolint:lll // a table
var rules = []rule{
	newRule(explained, anyValue, ``, `^th `),                                                               // 2nd
	newRule(isSize, anyValue, `\bx $`, ``),                                                                 // 8x8
	newRule(isSize, anyValue, ``, `^x `),                                                                   // 8 by 8
	newRule(Likely, anyValue, `((total|number) .*`+counted+`.*|link link )size : $`, `^$`),                 // Number of solutions for size n: 8
	newRule(isSize, onlyN, `size ((solution|word) )?(: )?$`, ``),                                           // n = 8
	newRule(Likely, anyValue, ``, `^queens (good )?boards ([^:]|: found |$)`),                              // 92 queen placements
	newRule(isSize, onlyN, ``, `^queens |^size `),                                                          // 8 queens
	newRule(isSize, onlyN, `link (solution )?$`, `^($|[:,] |solution |link )`),                             // for 8, Q(8)
	newRule(isSize, onlyN, `^((total|number|word) )*queens (word )?(: )?$`, `^$|^,`),                       // Number of queens: 8
	newRule(isSize, onlyN, `^$`, `^: .*# $`),                                                               // 8: 92 solutions
	newRule(Likely, anyValue, ``, `^queens solutions ([^:]|: found |$)`),                                   // 92 queens solutions
	newRule(isSize, anyValue, ``, `^queens `),                                                              // 6 queens
	newRule(explained, anyValue, ``, `^(solutions |boards )?per measure `),                                 // 900 solutions per second
	newRule(explained, anyValue, `per measure (: )?$`, ``),                                                 // Solutions/s: 900
	newRule(Likely, anyValue, `^number $`, ``),                                                             // #1
	newRule(Total, anyValue, ``, `^((good|unique|total) )*(solutions|good boards|boards found) ($|[^m])`),  // 92 solutions
	newRule(explained, anyValue, ``, `^((total|word|boards) )?(measure )+($|[^sgm])`),                      // 17 recursive calls
	newRule(Likely, anyValue, ``, `^((word|good|unique|total|size|queens|measure) )*(solutions?|boards) `), // 92 nice boards
	newRule(Likely, anyValue, counted+`.*size (: )?$`, `^$`),                                               // Solutions for size n: 92
	newRule(isSize, anyValue, `size (: )?$`, ``),                                                           // n = 6
	newRule(explained, anyValue, `(size|queens) quoted ((link|bound|index|word|:) )*$`, ``),                // n must be at least 4
	newRule(explained, anyValue, `link (index|measure) (number )?$`, ``),                                   // in generation 12
	newRule(explained, anyValue, `^((word|link|measure|index|number) )*index (number (: )?)?$`, ``),        // Test 2
	newRule(explained, anyValue, measureLabel, ``),                                                         // Nodes visited: 2057
	newRule(Total, anyValue, totalLabel, ``),                                                               // Total: 92
	newRule(Likely, anyValue, `(solutions?|boards|total|found|unique|good) `, ``),                          // Answer: 92
	newRule(Likely, anyValue, ``, `^(link )?(total|found|unique|good) `),                                   // 92 in total
}

func newRule(rank Rank, onlyN bool, before, after string) rule {
	return rule{rank, onlyN, compile(before), compile(after)}
}

var (
	// In "n=8 count=92", the word after 8 is the label of the next number.
	endsInLabel = compile(`(:|size|solutions|measure|total|index) $`)
	nextLabel   = compile(`^(` + labelWord + ` )+(: )?(#|decimal) $`)

	earlierLabel = compile(`^.*[^ ] : ([^:])`)
	sizeLabel    = compile(`size (: )?$|\bx $`)
	unit         = compile(`^((good|unique|total|word) )*(measure|solutions?|boards) `)
	title        = compile(`solution (number )?$`)
	endsTitle    = compile(`^(: )?($|, |link |# )`)
	serial       = compile(`^((word )?((solution|number) )+(: )?)?$`)
)

// roles gives the role of each number of the sentence. headings are those of the table that it may be a row of.
func (s *sentence) roles(n int, headings []string) []Role {
	if !s.has(s.all(), word|claimed) {
		return s.rowRoles(n, headings)
	}
	var roles []Role
	before, start, named := "", 0, false
	labelsNext := false // the words after the last number belong to the next
	for k, i := range s.numbers {
		words := s.classes(start, i)
		start = i + 1
		if k > 0 && roles[k-1].Rank != isSize { // its label and its unit are not this number's
			before = ""
			if !labelsNext {
				words = unit().ReplaceAllString(words, "")
			}
		}
		before = sizeLabel().ReplaceAllString(before, "") + words
		for _, end := range [...]string{", ", "decimal "} {
			before = before[strings.LastIndex(end+before, end):]
		}
		before = earlierLabel().ReplaceAllString(strings.ReplaceAll(before, ": : ", ": "), "$1")
		end := slices.IndexFunc(s.tokens[start:], func(t token) bool { return t.kind&number != 0 }) + 1
		after := s.classes(start, min(start+cmp.Or(end, maxClause), start+maxClause, len(s.tokens)))
		labelsNext = endsInLabel().MatchString(before) && nextLabel().MatchString(after)
		if labelsNext {
			after = ""
		}
		isN := s.value(k) == n && !named
		if isN && after == "" && s.kind(i-1) == opener && !s.glued(i-1) { // "Hits (8)" is no call such as "Q(8)"
			before = strings.TrimSuffix(before, "link ") + "word "
		}
		role := roleOf(before, after, isN)
		s.adjust(&role, i, k > 0 && roles[k-1].Rank == explained)
		roles, named = append(roles, role), named || isN && role.Rank == isSize
	}
	return roles
}

// classes spells the tokens from first up to end. Only the last of very many can matter.
func (s *sentence) classes(first, end int) (text string) {
	for i := max(first, end-maxClause); i < end; i++ {
		if c := s.class(i); c != filler {
			text += string(c) + " "
		}
	}
	return text
}

const maxClause = 32

func roleOf(before, after string, isN bool) Role {
	after, inexact := strings.CutPrefix(after, "k ")
	role := Role{Rank: Vague, inexact: inexact}
	for _, r := range rules {
		if (isN || !r.onlyN) && r.before().MatchString(before) && r.after().MatchString(after) {
			role.Rank = r.rank
			break
		}
	}
	role.Titles = before == "number " || title().MatchString(before) && endsTitle().MatchString(after)
	standsAlone := serial().MatchString(before) && endsTitle().MatchString(after)
	role.Serial = role.Titles || standsAlone || strings.HasPrefix(after, "solution ")
	if strings.HasSuffix(after, "# ") { // the words after a link or a comma belong to that number
		after, _, _ = strings.Cut(strings.ReplaceAll(after, "link", ","), ",")
	}
	words := before + after
	role.Classes = strings.Contains(words, "unique")
	role.Whole = strings.Contains(words, "total") || strings.Contains(words, "number")
	if strings.Contains(words, "quoted") {
		role.Rank = min(role.Rank, Mention)
	}
	return role
}

// adjust applies what the marks right beside the number at i say.
func (s *sentence) adjust(role *Role, i int, afterExplained bool) {
	role.Titles = role.Titles && (s.kind(i+1) != newline || classOf(s.token(i-1)) != outcome)
	switch {
	case role.Rank < Mention:
	case s.glued(i+1) && s.is(i+1, "+"), i > 0 && s.class(i-1) == "bound", s.is(i-1, "≥"):
		role.Rank, role.Bound = Mention, true
	case role.Rank == Total:
	case afterExplained && s.kind(i-2) == integer && s.is(i-1, "of / - to and or"), // step 3 of 8
		s.glued(i) && len(s.token(i-1)) == 1 && (s.kind(i-1) == word || s.is(i-1, "_")),   // a name, such as x86
		s.glued(i) && s.kind(i-1)&s.kind(i+2) == word && s.glued(i+2) && s.is(i+1, "/ ."), // part of a path
		i == 1 && s.is(0, "[") && s.is(2, "]") && len(s.numbers) > 1,                      // an item of a list
		i == 0 && s.glued(1) && s.is(1, ". )") && s.kind(2) == word:                       // an item of a menu
		role.Rank = explained
	}
}
