package printout

import (
	"bytes"
	"slices"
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
		isNumeral := s.kind(i) == symbol && bytes.ContainsFunc(s.token(i), unicode.IsNumber)
		if !isNumeral && !s.mayStandForNumber(i) {
			continue
		}
		role := s.roleAsNumber(i, n)
		// "The solutions are as follows" has a label too, but no word for their number, and no mark.
		isSetOff := s.kind(i-1) == label && len(s.tokens)-i <= maxSpelled
		if isNumeral && role.Rank >= Likely || role.Rank == Total && (role.Whole || isSetOff) {
			return true
		}
	}
	return false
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
	isPlaceholder := s.is(i, "{ % $") && !s.is(i+1, "}")
	return s.kind(i) == word && s.class(i) == unknown || isPlaceholder && s.class(i-1) == ":"
}

// roleAsNumber returns the role that a number other than n would have in the place of token i.
func (s *sentence) roleAsNumber(i, n int) Role {
	trial := sentence{page: page{text: s.text, tokens: slices.Clone(s.tokens)}}
	trial.tokens[i].kind, trial.tokens[i].value = integer, farOff
	k, _ := slices.BinarySearch(s.numbers, i)
	trial.numbers = slices.Insert(slices.Clone(s.numbers), k, i)
	return trial.roles(n, nil)[k]
}
