// Package timing times built-in solvers and outside programs on the same task.
// It checks every answer, and keeps a time only for an answer that was right.
package timing

import (
	"fmt"
	"slices"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/cmd/internal/trace"
)

// Tasks gives what every entrant is expected to do, by the word that stands for it in saved results.
var Tasks = map[string]judge.Expect{"count": judge.Count, "solve": judge.All, "first": judge.First}

// TaskFor returns the word for e in [Tasks], or "" if there is none.
func TaskFor(e judge.Expect) string {
	for word, expect := range Tasks {
		if expect == e {
			return word
		}
	}
	return ""
}

// MaxN is the largest size with a published count to check answers against.
const MaxN = totals.LastPublished

// MaxUncounted is the largest size where no published count is needed: for one board, or with constraints.
const MaxUncounted = 10_000

// Results holds a whole comparison. Its times are in seconds.
type Results struct {
	Task        string        `json:"task"`
	Constraints Constraints   `json:"problem,omitzero"`
	Threads     int           `json:"threads"`
	Started     time.Time     `json:"started"`
	Interrupted bool          `json:"interrupted"` // the larger sizes are absent
	Machine     Machine       `json:"machine"`
	Command     string        `json:"command,omitempty"` // that asked for it
	Sandbox     sandbox.Level `json:"sandbox,omitempty"` // the level at which files were confined, if there are any
	Entrants    []Entrant     `json:"solvers"`
	Rows        []Row         `json:"results"` // by size, then from the fastest
}

// A Row is what one entrant did at one size.
type Row struct {
	N      int           `json:"n"`
	Solver string        `json:"solver"` // the entrant's name
	Status judge.Verdict `json:"status"`
	Reason string        `json:"reason,omitempty"` // why there is no time
	Replay string        `json:"replay,omitempty"` // the command that shows a fault again

	*Figures // nil unless the status is OK
}

// Figures sum up the runs of a row.
type Figures struct {
	Wall     float64 `json:"wall_seconds"`     // the median
	Interval *Span   `json:"wall_interval_95"` // nil with too few runs
	Range    Span    `json:"wall_range"`
	CPU      float64 `json:"cpu_seconds"` // the median

	Ratio         float64 `json:"ratio"`          // to the fastest at this size
	RatioInterval *Span   `json:"ratio_interval"` // from the ends of the two intervals

	// NoiseOf names the fastest entrant that the runs cannot tell from this one.
	NoiseOf string `json:"within_noise_of,omitempty"`

	// Growth is the factor in wall time for each step of n, since the last size
	// at which the entrant had a time. It is 0 at the first.
	Growth float64 `json:"growth,omitempty"`

	Memory        int64 `json:"peak_memory_bytes,omitempty"` // the largest of any run; 0 if unknown
	MemoryIsBound bool  `json:"peak_memory_is_upper_bound,omitempty"`

	StartUpDominates bool `json:"start_up_dominates,omitempty"`
	ExtraThreads     bool `json:"extra_threads,omitempty"` // it used more processors than were asked for

	Work *trace.Work `json:"work,omitempty"` // if it was counted

	Samples []Sample `json:"samples"` // in the order taken
}

// A Span is a closed range of values.
type Span struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A Sample is one run. A fast built-in solver is called many times in a run,
// and the times are those of one call.
type Sample struct {
	Wall          float64 `json:"wall_seconds"`
	CPU           float64 `json:"cpu_seconds"`
	Calls         int     `json:"calls"`
	Memory        int64   `json:"peak_memory_bytes,omitempty"`
	MemoryIsBound bool    `json:"peak_memory_is_upper_bound,omitempty"`

	// Remembered says that later calls only looked the answer up, so this is the first call.
	Remembered bool `json:"remembered,omitempty"`
}

// Entrant returns the entrant of the given name.
func (r *Results) Entrant(name string) Entrant {
	for _, e := range r.Entrants {
		if e.Name == name {
			return e
		}
	}
	return Entrant{Name: name}
}

// Sizes returns the sizes that have rows, in rising order.
func (r *Results) Sizes() (sizes []int) {
	for _, row := range r.Rows {
		sizes = append(sizes, row.N)
	}
	return slices.Compact(sizes)
}

// Err describes, in one line, why the row has no time.
func (row Row) Err() error {
	return fmt.Errorf("%s at n = %d: %s: %s", row.Solver, row.N, row.Status, row.Reason)
}
