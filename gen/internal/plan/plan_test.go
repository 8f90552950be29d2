package plan

import (
	"fmt"
	"math/bits"
	"testing"
)

func ExampleUnrolled() {
	for _, n := range []int{8, 9, 10, 11, 12, 13, 16, 17, 21, 22, 32} {
		fmt.Println(Unrolled(n))
	}
	// Output:
	// n = 8: nested loops, 0 of them polling
	// n = 9: the last 9 rows packed 7 to a word, in the 9-bit fields of n = 9; words by row: 2 2 1 1 1 1 1 1
	// n = 10: the last 10 rows packed 6 to a word, in the 10-bit fields of n = 10; words by row: 2 2 2 2 1 1 1 1 1
	// n = 11: the last 11 rows packed 5 to a word, in the 12-bit fields of n = 11; words by row: 3 2 2 2 2 2 1 1 1 1
	// n = 12: the last 12 rows packed 5 to a word, in the 12-bit fields of n = 12; words by row: 3 3 2 2 2 2 2 1 1 1 1
	// n = 13: the last 12 rows packed 4 to a word, in the 16-bit fields of n = 15; words by row: 3 3 3 3 2 2 2 2 1 1 1
	// n = 16: the last 12 rows packed 4 to a word, in the 16-bit fields of n = 16; words by row: 3 3 3 3 2 2 2 2 1 1 1
	// n = 17: the last 12 rows packed 3 to a word, in the 21-bit fields of n = 20; words by row: 4 4 4 3 3 3 2 2 2 1 1
	// n = 21: the last 12 rows packed 3 to a word, in the 21-bit fields of n = 21; words by row: 4 4 4 3 3 3 2 2 2 1 1
	// n = 22: the last 12 rows packed 2 to a word, in the 32-bit fields of n = 31; words by row: 6 6 5 5 4 4 3 3 2 2 1
	// n = 32: the last 12 rows packed 2 to a word, in the 32-bit fields of n = 32; words by row: 6 6 5 5 4 4 3 3 2 2 1
}

func ExampleSweeps() {
	for _, n := range []int{1, 5, 6, 16, 17} {
		var names []string
		for _, s := range Sweeps(n) {
			names = append(names, s.Name())
		}
		fmt.Println(n, names)
	}
	// Output:
	// 1 []
	// 5 [narrow0 narrow1]
	// 6 [narrow0 narrow1 narrow2]
	// 16 [narrow0 narrow1 narrow2 narrow3]
	// 17 [wide0 wide1 wide2]
}

func TestEachRowHasAFieldOfItsOwn(t *testing.T) {
	for n := lastNested + 1; n <= MaxSize; n++ {
		for _, s := range Unrolled(n).Steps {
			if width := bits.OnesCount64(s.ThisRow); width != s.FieldBits || width < n || s.Guarded() && width == n {
				t.Errorf("n = %d, %d rows left: the field is %x", n, s.Left, s.ThisRow)
			}
			rows := 0
			for w, word := range s.Below {
				fields := word.Highs<<1 - word.Lows
				whole := bits.OnesCount64(fields) == bits.OnesCount64(word.Lows)*s.FieldBits
				aboveThisRow := w != s.Words-1 || fields&(s.ThisRow|(s.ThisRow-1)) == 0
				if !whole || !aboveThisRow {
					t.Errorf("n = %d, %d rows left: word %d has fields %x beside %x", n, s.Left, w, fields, s.ThisRow)
				}
				rows += bits.OnesCount64(word.Lows)
			}
			if rows != s.Left-1 {
				t.Errorf("n = %d, %d rows left: %d are below", n, s.Left, rows)
			}
		}
	}
}

func ExampleSymmetricCases() {
	for _, c := range SymmetricCases(7) {
		fmt.Println(c.Weight, c.Queens, c.Rows, c.Cols)
	}
	// Output:
	// 8 [{0 3}] [{3 0 0} {3 3 6}] []
	// 8 [{1 3}] [{3 0 1} {3 3 6}] []
	// 8 [{3 3} {1 2}] [{2 2 5} {4 2 4}] [{4 2 5}]
	// 4 [{3 3} {1 2} {5 4}] [{2 2 5} {4 1 4}] []
}
