package printout

import (
	"slices"
	"strings"
)

var (
	headingGap  = compile(`\s*[,;|│\t]\s*|\s{2,}`)
	sizeHeading = compile(`^(solution |number )?(size |queens |link )+$`)
)

// largestCounted is past every size that a table of counts can have.
const largestCounted = 32

// rowRoles reads a line of numbers alone by the headings above it. With none, it
// is a count, or a size and then its count.
func (s *sentence) rowRoles(n int, headings []string) (roles []Role) {
	cells := slices.DeleteFunc(slices.Clone(s.tokens), func(t token) bool { return t.kind&number == 0 })
	isHeaded := len(headings) == len(cells)
	hasUnknown := false // a column that may be the count has a heading that is not understood
	for column, cell := range cells {
		role := Role{Rank: Mention}
		switch {
		case cell.kind == decimal:
			continue
		case isHeaded && headings[column] != "word ":
			role = roleOf(headings[column]+": ", "", false)
		case len(s.numbers) == 1:
			role = Role{Rank: Bare, Serial: true}
		case len(roles) == 0 && int(cell.value) <= max(n, largestCounted):
			role.Rank = isSize
		case len(roles) == 1 && roles[0].Rank == isSize:
			role.Rank = Bare
		}
		mayBeCount := Mention <= role.Rank && role.Rank <= Bare
		hasUnknown = hasUnknown || isHeaded && mayBeCount && strings.Contains(headings[column], "word ")
		roles = append(roles, role)
	}
	if hasUnknown {
		makeRivals(roles)
	}
	return roles
}

// makeRivals leaves no column plainer than another, unless one is called the count of all solutions.
// A heading that is not understood may stand over the count, wherever it is.
func makeRivals(roles []Role) {
	candidates := 0
	for _, role := range roles {
		if role.Rank >= Likely && !role.Classes {
			return
		}
		if role.Rank >= Mention {
			candidates++
		}
	}
	for i := range roles {
		if roles[i].Rank >= Mention && candidates > 1 {
			roles[i].Rank = Vague
		}
	}
}

// headingsOf spells the headings in a line of words, for a row with so many cells. One
// heading must be a label. Several must be set apart as columns are, or one must name the size.
func headingsOf(line string, cells int) (headings []string) {
	line = strings.Trim(line, "|│ \t")
	fields := headingGap().Split(line, -1)
	hasColumns := len(fields) == cells && cells > 2
	if len(fields) != cells {
		fields = strings.Fields(line)
	}
	for _, field := range fields {
		var s sentence
		s.text = []byte(strings.TrimSuffix(field, ":"))
		s.tokenize(&frame{})
		headings = append(headings, sizeHeading().ReplaceAllString(s.classes(0, len(s.tokens)), "size "))
	}
	namesSize := slices.Contains(headings, "size ")
	isLabel := cells == 1 && !namesSize && strings.HasSuffix(line, ":")
	if isLabel || cells > 1 && (namesSize || hasColumns) {
		return headings
	}
	return nil
}
