package timing

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

// maxSaved is the largest saved comparison, in bytes.
const maxSaved = 256 << 20

// Read reads results that were saved as JSON, by this release or an earlier one.
func Read(saved io.Reader) (*Results, error) {
	decoded := transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, maxSaved+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxSaved {
		return nil, fmt.Errorf("the file is past the limit of %d MB", maxSaved>>20)
	}
	var r Results
	err = json.Unmarshal(data, &r)
	if err == nil {
		err = r.validate()
	}
	line := func(offset int64) int { return 1 + strings.Count(string(data[:offset]), "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("line %d: this is no place for a JSON %s", line(kind.Offset), kind.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a comparison that was saved as JSON: %w", err)
	}
	return &r, nil
}

// validate refuses what no report can draw.
func (r *Results) validate() error {
	if Tasks[r.Task] == "" || len(r.Rows) == 0 {
		return errors.New("it lacks a known task, or any results")
	}
	if err := r.Constraints.At(r.Rows[0].N).Validate(); err != nil {
		return err
	}
	seen := map[Row]bool{}
	for i, row := range r.Rows {
		fault, key := "", Row{N: row.N, Solver: row.Solver}
		switch f := row.Figures; {
		case !slices.ContainsFunc(r.Entrants, func(e Entrant) bool { return e.Name == row.Solver }):
			fault = "names a solver that is not listed"
		case row.N < 0 || row.N > MaxUncounted:
			fault = "has a size that compare does not take"
		case seen[key] || i > 0 && row.N < r.Rows[i-1].N:
			fault = "is repeated, or out of order"
		case row.Status == "" || (row.Status == judge.OK) != (f != nil):
			fault = "has a status that does not go with its figures"
		case f == nil:
		case len(f.Samples) == 0 || slices.ContainsFunc(f.Samples, func(s Sample) bool { return !isTime(s.Wall) }):
			fault = "lacks samples with a time above 0"
		case !isTime(f.Wall) || !f.Range.isTimes() || f.Interval != nil && !f.Interval.isTimes():
			fault = "lacks a time above 0"
		}
		seen[key] = true
		if fault != "" {
			return fmt.Errorf("result %d, of %q at n = %d, %s", i+1, row.Solver, row.N, fault)
		}
	}
	return nil
}

func isTime(seconds float64) bool { return seconds > 1e-15 && seconds < 1e15 }

func (s Span) isTimes() bool { return isTime(s.Low) && isTime(s.High) }
