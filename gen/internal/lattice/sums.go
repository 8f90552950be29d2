package lattice

import (
	"math/big"
	"math/bits"
)

// halves is an exact sum of under 2^32 numbers of 64 bits, kept without carries:
// their sum modulo 2^64, and the sum of their upper 32 bits. A light cell is below
// 2^31, so two products of cells fit in one such number.
type halves struct{ sum, upper uint64 }

// A uint128 is a sum of weighted solutions. It cannot overflow: there are fewer
// than 32! solutions, no weight is over 96, and 96 * 32! < 2^128.
type uint128 struct{ high, low uint64 }

func (u *uint128) add(v uint128) {
	var carry uint64
	u.low, carry = bits.Add64(u.low, v.low, 0)
	u.high += v.high + carry
}

func (u *uint128) addProduct(a uint64, weight int64) {
	high, low := bits.Mul64(a, uint64(weight))
	if weight < 0 { // it was taken as 2^64 more
		high -= a
	}
	u.add(uint128{high, low})
}

func (u *uint128) addHalves(h halves, weight int64) {
	u.addProduct(h.sum-h.upper<<32, weight)
	u.addProduct(h.upper, weight<<32)
}

func (u uint128) big() *big.Int {
	sum := new(big.Int).SetUint64(u.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(u.low))
}
