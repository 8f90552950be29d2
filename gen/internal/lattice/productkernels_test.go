package lattice

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The kernels of the product, each against its definition.

func randomCells(random *rand.Rand, length int, bits int) []cells {
	all := make([]cells, length)
	for i := range all {
		for j := range all[i] {
			all[i][j] = random.Uint32() >> (32 - bits)
		}
	}
	return all
}

func TestUnstripKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(7, 7))
		for width := range 5 {
			strip, got := randomCells(random, width*stripWidth, 32), randomCells(random, 10*width+1, 32)
			want := slices.Clone(got)
			var starts [stripWidth]uint32
			for column, row := range random.Perm(10)[:stripWidth] {
				starts[column] = uint32(row * width)
				for i, from := range strip {
					want[row*width+i/stripWidth][i%stripWidth] = from[column]
				}
			}
			w.kernels.unstrip(got, &starts, strip)
			if !slices.Equal(got, want) {
				t.Fatalf("width %d: got %v, want %v", width, got, want)
			}
		}
	})
}

func TestInterleaveKernel(t *testing.T) {
	const first, stride = 3, 5
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(8, 8))
		var s [stripWidth]sheet
		for i := range s {
			s[i] = randomCells(random, first+4*stride, 32)
		}
		for shape := range 16 {
			rows, width := shape/4, 1+shape%4
			size := rows * width * stripWidth
			got, want := make([]cells, size+1), make([]cells, size+1)
			for at := range size {
				row, column := at/(width*stripWidth), at%(width*stripWidth)
				for i := range s {
					want[at][i] = s[i][first+row*stride+column/stripWidth][column%stripWidth]
				}
			}
			w.kernels.interleave(got[:size], s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], first, width, stride)
			if !slices.Equal(got, want) {
				t.Fatalf("%d rows of %d: got %v, want %v", rows, width, got, want)
			}
		}
	})
}

func TestProductKernel(t *testing.T) {
	onEachPath(t, func(t *testing.T, w *worker) {
		random := rand.New(rand.NewPCG(9, 9))
		lights, crowdeds := randomCells(random, mostInTile, 31), randomCells(random, mostInTile, 32)
		for length := range 14 {
			var terms []term
			var got, want uint128
			for range length + 1 { // the last is past the end
				x, y := random.IntN(mostInTile), random.IntN(mostInTile)
				terms = append(terms, term{light: uint16(x * blockWords), crowded: uint16(y * blockWords)})
				for i := 0; i < stripWidth && len(terms) <= length; i++ {
					want.addProduct(uint64(lights[x][i])*uint64(crowdeds[y][i]), 1)
				}
			}
			sum, upper := w.kernels.product(lights, crowdeds, terms[:length])
			got.addHalves(halves{sum, upper}, 1)
			if got != want {
				t.Fatalf("%d terms: got %v, want %v", length, got, want)
			}
		}
	})
}
