package printout

import (
	"bytes"
	"slices"
)

// A Rank is how plainly a text calls a number its count of solutions.
type Rank int

// The ranks. Words choose among them, and never remove a number.
const (
	Aside Rank = iota // it is called something else: a time, a size, a serial number
	Stray             // in a sentence that was not understood
	Bare              // alone in its line, or after n in a table
	Named             // beside a word such as "solutions"
)

// A ranked is a number of a sentence.
type ranked struct {
	text      []byte
	rank      Rank
	classes   bool
	described bool
	inexact   bool // it has a fraction or a multiplier
}

// rank appends every number of the sentence. header is the last line of words alone.
func (s *sentence) rank(all []ranked, besideBoard bool, header []meaning) []ranked {
	start, from := len(all), 0
	if i := slices.IndexFunc(s.parts, func(t part) bool { return t.kind == label }); i >= 0 &&
		slices.ContainsFunc(s.parts[:i], func(t part) bool { return t.meaning == prompt }) {
		from = i + 1
	}
	for _, t := range s.parts[:from] {
		if t.kind&number != 0 {
			all = append(all, ranked{text: t.text})
		}
	}
	prompted := from > 0
	s.parts = s.parts[from:]
	if !slices.ContainsFunc(s.parts, func(t part) bool { return t.kind == word }) {
		typed := prompted && len(s.parts) == 1 && s.parts[0].is(s.n) && s.n > 1
		return s.rankRow(all, besideBoard || typed, header)
	}
	otherSize, ownSize := false, false
	for i, t := range s.parts {
		if t.kind&number == 0 {
			continue
		}
		role, classes := s.role(i, ownSize)
		r := ranked{text: t.text, classes: classes, described: s.at(i-1).kind == label || s.at(i+1).kind == word, inexact: t.kind == decimal && valueOf(string(t.text)) == nil || s.at(i+1).meaning == multiplier}
		switch {
		case role == size && t.kind == integer:
			otherSize, ownSize = !t.is(s.n), ownSize || t.is(s.n)
		case otherSize:
		case role == plural:
			r.rank = Named
		case role == unknown && t.kind == integer && !besideBoard:
			r.rank = Stray
		}
		all = append(all, r)
	}
	if otherSize && !ownSize { // "2 solutions for n = 4" is about another board
		for i := range all[start:] {
			all[start+i].rank = Aside
		}
	}
	return all
}

// rankRow ranks a line of numbers alone: a count, or a row of a table that starts with n.
func (s *sentence) rankRow(all []ranked, aside bool, header []meaning) []ranked {
	numbers := slices.DeleteFunc(s.parts, func(t part) bool { return t.kind&number == 0 })
	column := slices.IndexFunc(header, func(m meaning) bool { return m == plural || m == total })
	switch {
	case aside || len(numbers) == 0:
		column = -1
	case len(numbers) == 1, len(numbers) == 2 && numbers[1].kind == decimal: // the count, then a time
		column = 0
	case !numbers[0].is(s.n):
		column = -1
	case column < 1 || column >= len(numbers) || len(header) < len(numbers) || header[0] == plural:
		column = 1
	}
	for i, t := range numbers {
		if i != column || t.kind != integer {
			all = append(all, ranked{text: t.text})
			continue
		}
		all = append(all, ranked{text: t.text, rank: Bare})
		// "10,724" at n = 10 is one number, or n and the count.
		if first, count, ok := bytes.Cut(t.text, []byte(",")); ok && len(numbers) == 1 && len(count) == 3 && (part{kind: integer, text: first}).is(s.n) {
			all = append(all, ranked{text: count, rank: Bare})
		}
	}
	return all
}

// role says what the number at i is: plural for a count of solutions, size, unknown,
// or another meaning for a number that is neither. sized says that n was named before it.
func (s *sentence) role(i int, sized bool) (role meaning, classes bool) {
	before, after, isN := s.before(i), s.after(i), s.parts[i].is(s.n)
	labelled, titled := s.at(i-1).kind == label, s.at(i+1).kind == label
	ownWord := after.adjacent && s.at(i+2).kind != label // the next word is not another number's label
	namesCount := before.meaning == plural || before.meaning == total
	switch {
	case after.adjacent && after.meaning == measure && (!labelled || !namesCount || ownWord):
		return measure, false
	case after.adjacent && after.meaning == queens, before.adjacent && before.meaning == queens && len(s.parts[i-1].text) <= len("×"): // "8 x 8"
		return size, false
	case before.meaning == size && (before.adjacent || labelled || isN && !sized) && (isN || !sized):
		return size, false
	case before.quoted, after.quoted && after.meaning != unknown && !namesCount:
		return quoted, false
	case ownWord && after.meaning == plural && (before.meaning != serial || labelled):
		return plural, after.classes || before.classes && labelled
	case before.meaning == serial && !labelled, before.meaning == singular && before.adjacent && after.meaning != plural, before.meaning == measure && (before.adjacent || labelled):
		return serial, false
	case titled && isN && s.n > 1 && before.meaning != total:
		return size, false
	case labelled && (namesCount || before.meaning == singular && before.counted):
		return plural, before.classes
	case after.meaning == plural, after.meaning == singular && (!isN || s.n == 1), after.meaning == total && ownWord:
		return plural, after.classes
	case namesCount && s.at(i+1).kind&(word|label) == 0 && s.at(i-1).meaning != link && string(s.at(i-1).text) != "of": // even if it is n
		return plural, before.classes
	case isN && s.n > 1, titled:
		return size, false
	case namesCount:
		return plural, before.classes
	case before.meaning == measure:
		return measure, false
	case before.classes, after.classes:
		return plural, true
	}
	return unknown, false
}
