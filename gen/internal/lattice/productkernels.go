package lattice

// A term has the offsets of its light cells and of its crowded ones in a tile, in words.
// It is an alias, so that assembly can be declared with the same type.
type term = [2]uint16

// mostInTile is how many cells of a tile those offsets can name.
const mostInTile = 1 << 16 / blockWords

type (
	// An unstripKernel turns each of the eight columns of a strip into a row of a
	// sheet. The rows have the given starts.
	unstripKernel func(to sheet, starts *[stripWidth]uint32, strip []cells)

	// An interleaveKernel fills to from eight sheets, so that each of its items has the
	// same cell of all eight. It takes rows of the given width from the sheets, which
	// start at first and lie stride apart.
	interleaveKernel func(to []cells, a, b, c, d, e, f, g, h sheet, first, width, stride int)

	// A productKernel multiplies the cells of each term. It adds the products in pairs,
	// and returns the sum of those modulo 2^64, and the sum of their upper 32 bits.
	productKernel func(lights, crowdeds []cells, terms []term) (sum, upper uint64)
)

func unstripPortable(to sheet, starts *[stripWidth]uint32, strip []cells) {
	for tile := range len(strip) / stripWidth {
		t := (*[stripWidth]cells)(strip[tile*stripWidth:])
		for i, start := range starts {
			c := &to[int(start)+tile]
			c[0], c[1], c[2], c[3] = t[0][i], t[1][i], t[2][i], t[3][i]
			c[4], c[5], c[6], c[7] = t[4][i], t[5][i], t[6][i], t[7][i]
		}
	}
}

func interleavePortable(to []cells, a, b, c, d, e, f, g, h sheet, first, width, stride int) {
	for ; len(to) > 0; first += stride {
		for at := first; at < first+width; at++ {
			tile := (*[stripWidth]cells)(to)
			for i, from := range [...]*cells{&a[at], &b[at], &c[at], &d[at], &e[at], &f[at], &g[at], &h[at]} {
				tile[0][i], tile[1][i], tile[2][i], tile[3][i] = from[0], from[1], from[2], from[3]
				tile[4][i], tile[5][i], tile[6][i], tile[7][i] = from[4], from[5], from[6], from[7]
			}
			to = to[stripWidth:]
		}
	}
}

func productPortable(lights, crowdeds []cells, terms []term) (sum, upper uint64) {
	for _, t := range terms {
		x, y := &lights[t[light]/blockWords], &crowdeds[t[crowded]/blockWords]
		a := uint64(x[0])*uint64(y[0]) + uint64(x[1])*uint64(y[1])
		b := uint64(x[2])*uint64(y[2]) + uint64(x[3])*uint64(y[3])
		c := uint64(x[4])*uint64(y[4]) + uint64(x[5])*uint64(y[5])
		d := uint64(x[6])*uint64(y[6]) + uint64(x[7])*uint64(y[7])
		sum += a + b + c + d
		upper += a>>32 + b>>32 + c>>32 + d>>32
	}
	return sum, upper
}
