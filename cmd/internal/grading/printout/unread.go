package printout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// maxSpelled is the most tokens of a number in words after a label that could also be a title, as in "ninety-two".
const maxSpelled = 3

// hasUnreadTotal reports whether the sentence has something that is not read as a number, where a
// number would be a clear total: "Total solutions: seven". It asks the same rules as for a number.
func (s *sentence) hasUnreadTotal(n int) bool {
	isCountWord := func(t token) bool { return t.kind == word && namesCount(classOf(s.text[t.start:t.end])) }
	if len(s.tokens) > maxClause || !slices.ContainsFunc(s.tokens, isCountWord) {
		return false
	}
	for i := range s.tokens {
		if s.isUnreadAfterLabel(i, n) || s.isUnreadBeforeLabel(i, n) {
			return true
		}
	}
	return false
}

func (s *sentence) isUnreadAfterLabel(i, n int) bool {
	if s.kind(i) == symbol && bytes.ContainsFunc(s.token(i), unicode.IsNumber) {
		role, _ := s.roleAsNumber(span{i, i + 1}, n)
		return role.Rank >= Likely
	}
	if s.kind(i-1) == label && s.kind(i) == decimal { // as when an odd count is halved
		role, _ := s.roleAsNumber(span{i, i + 1}, n)
		return role.Rank == Total
	}
	isObject := s.is(i, "< [") && s.glued(i+1) && s.kind(i+1) == word
	if s.kind(i-1) == label && isObject { // its address may hold digits, so it takes the rest of the line
		role, _ := s.roleAsNumber(span{i, len(s.tokens)}, n)
		return role.Rank == Total && role.Whole
	}
	if !s.mayStandForNumber(i) {
		return false
	}
	role, _ := s.roleAsNumber(span{i, i + 1}, n)
	// "The solutions are as follows" has a label too, but no word for their number, and no mark.
	isSetOff := s.kind(i-1) == label && len(s.tokens)-i <= maxSpelled
	return role.Rank == Total && (role.Whole || isSetOff)
}

// mayStandForNumber reports whether token i is a word that is not understood, or a placeholder that was never
// filled. It must follow a label or end the line, and no number may follow in its clause.
func (s *sentence) mayStandForNumber(i int) bool {
	if i == 0 || s.class(i-1) != ":" && i < len(s.tokens)-1 {
		return false
	}
	clause := span{i, i + 1}
	for s.kind(clause.end)&(opener|comma|bar|newline) == 0 {
		clause.end++
	}
	if s.has(clause, number|claimed|label) {
		return false
	}
	return s.isUnknownWord(i) || s.startsPlaceholder(i) && s.class(i-1) == ":"
}

func (s *sentence) isUnknownWord(i int) bool { return s.kind(i) == word && s.class(i) == unknown }

func (s *sentence) startsPlaceholder(i int) bool { return s.is(i, "{ % $") && !s.is(i+1, "}") }

var foundAfterLabel = compile(`^((good|unique|total) )*solutions (: )?found `)

// isUnreadBeforeLabel reports whether the sentence states a total, but for the words that start at token i:
// "There are seven solutions". It needs a verb, and no other unknown word, or it may be a title.
func (s *sentence) isUnreadBeforeLabel(i, n int) bool {
	gap := s.gapAt(i)
	before, after := s.classes(0, i), s.classes(gap.end, len(s.tokens))
	if gap.end == i || strings.Contains(before+after, string(unknown)) {
		return false
	}
	followsVerb := s.kind(i-1) == word && (s.class(i-1) == ":" || s.class(i-1) == "found")
	hasVerb := followsVerb || strings.HasSuffix(before, "total ") || i == 0 && foundAfterLabel().MatchString(after)
	if !hasVerb || !strings.Contains(after, "solutions") {
		return false
	}
	role, hasRival := s.roleAsNumber(gap, n)
	return role.Rank == Total && !hasRival
}

// gapAt returns the placeholder, or the few words that are not understood, from token i on. It may be empty.
func (s *sentence) gapAt(i int) span {
	gap := span{i, i}
	if s.startsPlaceholder(i) {
		for gap.end++; s.kind(gap.end) != newline && s.glued(gap.end); {
			gap.end++
		}
		return gap
	}
	for gap.end-i < maxSpelled && (s.isUnknownWord(gap.end) || gap.end > i && s.is(gap.end, "-")) {
		gap.end++
	}
	return gap
}

// roleAsNumber returns the role that a number other than n would have in the place of some tokens.
// It also reports whether another number of the sentence may be the total.
func (s *sentence) roleAsNumber(gap span, n int) (role Role, hasRival bool) {
	tokens := slices.Delete(slices.Clone(s.tokens), gap.first+1, gap.end)
	tokens[gap.first].kind, tokens[gap.first].value = integer, farOff
	trial := sentence{page: page{text: s.text, tokens: tokens}}
	for i, t := range tokens {
		if t.kind == integer {
			trial.numbers = append(trial.numbers, i)
		}
	}
	roles, k := trial.roles(n, nil), slices.Index(trial.numbers, gap.first)
	role = roles[k]
	return role, slices.ContainsFunc(slices.Delete(roles, k, k+1), func(r Role) bool { return r.Rank >= Likely })
}
