package verify

import "math/big"

// published holds, for each n, all the solutions of the open board (OEIS A000170)
// and those that differ under the square's eight symmetries (OEIS A002562).
// They serve to check answers, never to give them.
var published = [...]struct{ all, unique uint64 }{
	0:  {1, 1},
	1:  {1, 1},
	2:  {0, 0},
	3:  {0, 0},
	4:  {2, 1},
	5:  {10, 2},
	6:  {4, 1},
	7:  {40, 6},
	8:  {92, 12},
	9:  {352, 46},
	10: {724, 92},
	11: {2680, 341},
	12: {14200, 1787},
	13: {73712, 9233},
	14: {365596, 45752},
	15: {2279184, 285053},
	16: {14772512, 1846955},
	17: {95815104, 11977939},
	18: {666090624, 83263591},
	19: {4968057848, 621012754},
	20: {39029188884, 4878666808},
	21: {314666222712, 39333324973},
	22: {2691008701644, 336376244042},
	23: {24233937684440, 3029242658210},
	24: {227514171973736, 28439272956934},
	25: {2207893435808352, 275986683743434},
	26: {22317699616364044, 2789712466510289},
	27: {234907967154122528, 29363495934315694},

	// pnqueens and colorsplit-nqueens both report this total. The classes follow
	// from it and the solutions that a turn keeps (OEIS A032522, A033148).
	28: {2564269152506723832, 320533644219711383},
}

const lastPublished = len(published) - 1

// Published returns the number of solutions of the open n by n board, and of
// their classes under symmetry, as they are published. It knows n up to 28.
func Published(n int) (all, unique *big.Int, ok bool) {
	if n < 0 || n > lastPublished {
		return nil, nil, false
	}
	return new(big.Int).SetUint64(published[n].all), new(big.Int).SetUint64(published[n].unique), true
}
