package judge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// Forms lists the words that --read takes.
func Forms() []string { return []string{Auto} }

// Check reads r to its end, and judges it as the answer to p. The form is one
// of [Forms].
//
// A wrong answer is a verdict with faults. An error matches [ErrUnreadable] or
// [ErrTooLong], or comes from r, from ctx or from a solver.
func Check(ctx context.Context, p solvers.Problem, r io.Reader, expect Expect, form string) (*Verdict, error) {
	v := &Verdict{Problem: p, Expect: expect, Reading: "lists of columns, counted from 0"}
	seen := map[string]bool{}
	lines := bufio.NewScanner(r)
	for line := int64(1); lines.Scan(); line++ {
		words := strings.FieldsFunc(lines.Text(), func(r rune) bool { return r < '0' || r > '9' })
		if len(words) == 1 && (p.N != 1 || expect == Count) {
			v.Stated, _ = new(big.Int).SetString(words[0], 10)
		}
		if len(words) != p.N || expect == Count {
			continue
		}
		v.Boards++
		board, example := make(solvers.Board, p.N), &Example{Number: v.Boards, Line: line}
		for row, word := range words {
			board[row], _ = strconv.Atoi(word)
			example.Queens = append(example.Queens, solvers.Square{Row: row, Col: board[row]})
		}
		key := fmt.Sprint(board)
		if bad, ok := errors.AsType[*verify.BoardError](verify.Board(p, board)); ok {
			example.Marked, example.Reason = bad.Squares, bad.Reason
			if v.Invalid++; v.Invalid == 1 {
				v.Faults = append(v.Faults, Fault{Invalid, "a board is invalid", example})
			}
		} else if !seen[key] {
			seen[key] = true
			v.Distinct++
		} else if v.Repeated++; v.Repeated == 1 {
			v.Faults = append(v.Faults, Fault{Repeated, "a board is repeated", example})
		}
	}
	err := lines.Err()
	if err != nil {
		return nil, err
	}
	var known bool
	if v.Want, _, known = verify.Published(p.N); !known || !p.IsOpen() {
		if v.Want, err = solvers.Count(ctx, p, solvers.Options{}); err != nil {
			return nil, err
		}
	}
	if v.Want.Sign() > 0 && (expect == Count && v.Stated == nil || expect != Count && v.Boards == 0) {
		return nil, fmt.Errorf("%w: the text has no answer", ErrUnreadable)
	}
	if v.Missing = new(big.Int).Sub(v.Want, big.NewInt(v.Distinct)); expect == All && v.Missing.Sign() > 0 {
		v.Faults = append(v.Faults, Fault{Missing, fmt.Sprintf("%v solutions are missing", v.Missing), nil})
	}
	if v.Stated != nil && v.Stated.Cmp(v.Want) != 0 {
		v.Faults = append(v.Faults, Fault{WrongCount, fmt.Sprintf("the count is %v, not %v", v.Want, v.Stated), nil})
	}
	return v, nil
}
