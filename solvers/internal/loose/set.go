package loose

import "math/rand/v2"

// An indexSet holds some of the numbers below a bound, in no order.
type indexSet struct {
	members []int32
	place   []int32 // of each member
}

func newIndexSet(members []int32, bound int32) indexSet {
	s := indexSet{make([]int32, 0, len(members)), make([]int32, bound)}
	for _, member := range members {
		s.add(member)
	}
	return s
}

func (s *indexSet) add(member int32) {
	s.place[member] = int32(len(s.members))
	s.members = append(s.members, member)
}

func (s *indexSet) remove(member int32) {
	at, last := s.place[member], s.members[len(s.members)-1]
	s.members[at], s.place[last] = last, at
	s.members = s.members[:len(s.members)-1]
}

func (s *indexSet) pick(random *rand.Rand) int32 { return s.members[random.IntN(len(s.members))] }

// draw returns the ith member of a random order. The draws before it must have been made.
func (s *indexSet) draw(random *rand.Rand, i int) int32 {
	j := i + random.IntN(len(s.members)-i)
	drawn, other := s.members[j], s.members[i]
	s.members[i], s.members[j] = drawn, other
	s.place[drawn], s.place[other] = int32(i), int32(j)
	return drawn
}
