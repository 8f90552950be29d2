package vec

// A Condition compares two signed words.
type Condition int

// The conditions of a jump.
const (
	Less Condition = iota
	NotLess
	NotEqual
)

// Scalars are the parameters, the arithmetic of addresses, and the jumps.
type Scalars interface {
	Param(name string) Word // an integer or a pointer
	Base(name string) Word  // of a slice
	Len(name string) Word   // of a slice
	Return(results ...Word) // ends the kernel

	Zero() Word
	Copy(w Word) Word
	Product(w Word, factor int) Word // the factor is a power of two
	Address(of Mem) Word
	Read(lane Lane, from Mem) Word // unsigned, of up to 32 bits
	Write16(to Mem, w Word)
	Write32(to Mem, w Word)

	// Increment8 adds 1 to a byte. If that wraps to 0, it runs wrapped, which lies out of the loop's way.
	Increment8(at Mem, wrapped func())

	// These change their first operand.
	Assign(w, value Word)
	Point(w Word, at Mem) // makes w that address
	Advance(w Word, by int)
	AdvanceBy(w, by Word)
	Scale(w Word, factor int) // the factor is a power of two
	Raise(w, atLeast Word)    // makes w the larger of the two

	Comment(lines ...string)
	Label(name string)
	JumpIf(a Word, is Condition, b Word, label string)
	JumpUnlessZero(w Word, label string)
	CountUp(w Word, end int, label string) // adds 1, and jumps unless that makes end
}

// Vectors are loads, stores, and what is done to each lane alone.
type Vectors interface {
	// Size returns the bytes of the vectors in which the set best keeps such lanes.
	Size(lane Lane) int

	// Widest returns the bytes of the set's widest vector: those of one block, or of two.
	Widest() int

	Load(size int, from Mem) Vector
	LoadHalves(low, high Mem) Vector // a block
	LoadRepeated32(from Mem) Vector  // a widest vector with the same 32 bits in every lane
	LoadBytesAs32(from Mem) Vector   // a block, from 8 bytes
	Store(to Mem, v Vector)

	// LoadCrosswise takes 64 bytes from each row, and there is a row for each 16
	// bytes of the widest vector. Vector i has the i-th 16 bytes of every row.
	LoadCrosswise(rows []Mem) [4]Vector

	// These are called before the loop that uses them.
	Zeros(size int) Vector
	Ones(size int) Vector // every bit is set
	Constant32(size int, value uint32) Vector
	Repeat(size int, lane Lane, w Word) Vector // w is in every lane
	Uniform(from Mem) Operand                  // its lanes are all the same, and it does not change

	And(a, b Operand) Vector
	Or(a, b Operand) Vector
	Xor(a, b Operand) Vector
	AndNot(a Operand, b Vector) Vector // a &^ b
	Add(lane Lane, a, b Operand) Vector
	SubtractBytes(a, b Vector) Vector
	Min(lane Lane, a, b Vector) Vector // unsigned, of 16 or 32 bits
	ShiftLeft(lane Lane, v Vector, bits int) Vector
	ShiftRight(lane Lane, v Vector, bits int) Vector
	ShiftEach32(v Vector, bits Operand) Vector // to the left, each lane by its own amount
	Multiply16(v Vector, factors Operand) Vector

	// Interleave takes lanes from a and b in turn. It does so for each 16 bytes
	// apart, and returns what comes of their lower halves, and of their upper ones.
	Interleave(lane Lane, a, b Vector) (lower, upper Vector)
}

// Bits are the operations on lanes as sets of bits.
type Bits interface {
	// Lowest returns the lowest set bit of each lane of 16 or 32 bits.
	Lowest(lane Lane, v Vector) Vector

	// BitNumbers returns the number of the one set bit in each lane of 16 or 32 bits.
	BitNumbers(lane Lane, v Vector) Vector

	// BitNumberer is BitNumbers for the widest vectors of 32-bit lanes, in a loop with a register to spare.
	BitNumberer() func(v Vector) Vector

	// BitCounter counts the set bits in each byte of the given number of vectors together.
	BitCounter(vectors int) func(vectors ...Vector) Vector

	// Remainder computes set&^taken | always, from two Uniform operands. It spoils taken.
	Remainder(set, always Operand) func(taken Vector) Vector

	// SwapBits exchanges the bits of b in mask with those of a in mask<<shift, which
	// are all the others. It spoils a and b.
	SwapBits(a, b, mask Vector, shift int) (newA, newB Vector)

	// LowBits returns a widest vector with a part for each of 32 sizes of 16 bits. The
	// part has its lowest size-first bits set: none if that is below 1, and at most all.
	LowBits(sizes Mem, first Word) Vector
}

// An Item is a vector, and the start of the list that some of its lanes go to.
type Item struct {
	List  Mem
	Lanes Vector
}

// A Keeper appends the chosen lanes of each item to its list, with no branch. The
// lists have count lanes, and it adds to that. It may write a whole vector.
type Keeper func(chosen Choice, count Word, items ...Item)

// A NumberingKeeper is a Keeper of one widest vector of 32-bit lanes. To a second
// list it appends the number of each chosen lane, ORed with a vector whose lanes are
// all the same multiple of 16.
type NumberingKeeper func(chosen Choice, count Word, item Item, numbers Mem, first func() Vector)

// Keeping is the choice of some lanes, and their packing. The vectors have the Size of their lanes.
type Keeping interface {
	NonZero(lane Lane) func(v Vector) Choice               // of 16 or 32 bits
	Disjoint(lane Lane, bits Vector) func(v Vector) Choice // of 32 or 64 bits: those that have none of the bits

	// ChoosesSlowly says that a choice takes long enough for other work to be put before its use.
	ChoosesSlowly() bool

	// Marker stores a mark of 32 bits, which says whether some widest vectors have a bit in
	// common. Marked reads a vector of marks, and chooses those that say so.
	Marker() func(mark Mem, blocks int, block func(i int) Mem)
	Marked() func(marks Mem) Choice

	Keeper(lane Lane) Keeper        // it spoils the items
	CopyingKeeper(lane Lane) Keeper // it leaves them as they were
	NumberingKeeper() NumberingKeeper

	// EachVector calls body for each vector of 32-bit lanes from i up to end, and
	// moves i on. No lane past the end is chosen, though a vector of them may be read.
	EachVector(label string, i, end Word, body func())
}

// Sums are the operations that add up across the turns of a loop, or into larger lanes.
type Sums interface {
	// Variable returns zeros, which the next three can change.
	Variable(size int) Vector
	Replace(variable, v Vector)
	AddTo(lane Lane, variable, v Vector)
	AddUpperHalvesTo(variable, v Vector) // of 64-bit lanes

	// Total adds up the 64-bit lanes of a block, which it spoils.
	Total(v Vector) Word

	// ByteTaker returns one byte of each 32-bit lane of a block, as such lanes.
	ByteTaker() func(v Vector, i int) Vector

	// MultiplyPairs multiplies the 32-bit lanes of two blocks, and adds the
	// products two by two into 64-bit lanes. Which go together is the set's affair.
	MultiplyPairs(a, b Vector) Vector

	// BitAdder counts the set bits in each of the 32 parts of the given number of widest
	// vectors, and adds them to 32 sums of 16 bits, whose order is the set's affair.
	BitAdder(vectors int) func(sums Mem, vectors ...Vector)

	// LoadSums returns the sums of parts 8*quarter to 8*quarter+7, as 32-bit lanes.
	LoadSums(sums Mem, quarter int) Vector
}
