package verify

import (
	"math/rand"
	"slices"
)

// A solver may keep state: a cache, a pool of buffers, the options of its last call. So it is also tested as
// a state machine, whose model has no state at all: whatever came before, each answer must be the oracle's.
//
// A cache goes wrong in the first call about a problem, and no solver can be reset. So each sequence
// gets a family of new problems, and the first call about an open board is an unusual one.

// A sequence is calls that are made one after another.
type sequence []call

func (calls sequence) last() call { return calls[len(calls)-1] }

// on returns the same calls, about the problems of another family.
func (calls sequence) on(f *family) sequence {
	moved := slices.Clone(calls)
	for i := range moved {
		c := &moved[i]
		c.about, c.family = f.member(c.relative), f
		c.law, c.reason = "", ""
	}
	return moved
}

// variations returns those ways to ask about a problem that the solver takes.
func (s *subject) variations(about *trial) []call {
	return slices.DeleteFunc(variations(about), func(c call) bool { return !s.takes(c) })
}

// pairs returns the sequences of two calls that leave nothing to chance: each way to ask before each
// plain call, and each relative before and after the original. They still have to be put on a family.
func (s *subject) pairs(like *trial) (all []sequence) {
	add := func(first, second call) {
		if s.takes(first) && s.takes(second) {
			all = append(all, sequence{first, second})
		}
	}
	plain := []call{counting(like), listing(like)}
	for r := original + 1; r < relatives; r++ {
		for _, first := range append(plain, listing(like).ended(stopped, 1)) {
			for _, second := range plain {
				add(first, second.of(r))
				add(first.of(r), second)
			}
		}
	}
	for _, first := range append(plain, variations(like)...) {
		for _, second := range plain {
			add(first, second)
		}
	}
	for _, first := range plain {
		second := first
		second.inPlace = true
		add(first, second.of(movedBlock))
		add(first, second.of(movedQueen))
	}
	return all
}

func (c call) of(r relative) call {
	c.relative = r
	return c
}

// randomSequence returns calls about three problems of the family. Half of them are plain, to show what the others did.
func (s *subject) randomSequence(rng *rand.Rand, f *family) sequence {
	const length = 12
	first := f.member(original)
	varied := s.variations(first)
	chosen := [...]relative{original, relative(rng.Intn(int(relatives))), relative(rng.Intn(int(relatives)))}
	calls := make(sequence, length)
	for i := range calls {
		c := varied[rng.Intn(len(varied))]
		switch rng.Intn(4) {
		case 0, 1:
			c = c.plain()
		case 2:
			c.with = varied[rng.Intn(len(varied))].with.and(c.with.flags)
		}
		c.inPlace = rng.Intn(4) == 0
		calls[i] = c.of(chosen[rng.Intn(len(chosen))])
	}
	return calls.on(f)
}

// firstCalls returns what a solver is asked about a problem before any plain call. A solver that keeps
// the answer of a call which was cut short, or shares it with the caller, is wrong from then on.
func (s *subject) firstCalls(c *trial) sequence {
	if s.isBare() || !c.hasBoards() || s.info.FirstOnly {
		return nil
	}
	// Only one call can be the first, so the sizes take turns. The stop is the most telling, and always comes.
	stop := listing(c).ended(stopped, 1)
	var calls sequence
	switch n := c.problem.N; {
	case n == 7:
		calls = sequence{listing(c).ended(cancelledAtBoard, 1)}
	case n == 10:
		calls = sequence{s.answering(c).overwriting()}
	case n == 9, !s.info.Lists:
		calls = sequence{counting(c).ended(cancelledAtLook, 2)}
	}
	return append(calls, stop, counting(c))
}
