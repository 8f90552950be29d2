package timing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
)

// The longest run that is waited for, unless the user gives a time-out.
const (
	DefaultLimit = 5 * time.Second // for a solver that nobody named
	NamedLimit   = time.Minute
)

// tick is the least time, in seconds. A coarse clock can give a quick call none at all.
const tick = 1e-9

// A Contest says what to time.
type Contest struct {
	Expect      judge.Expect // one of Tasks
	Constraints Constraints
	Threads     int
	Sizes       []int // rising, and not empty
	Entrants    []Entrant

	// Runs is the number of timed runs in each row. With 0, slow entrants get
	// fewer than fast ones.
	Runs int

	// Timeout, if set, replaces the limits on a run; 0 is no limit. A named
	// entrant is then dropped only once it has run past it, never on a forecast.
	Timeout *time.Duration

	// Spell and Replay word a row's failure, and the shell line that shows it again.
	Spell  judge.Spelling
	Replay func(Entrant, judge.Result) string

	// Progress, if set, is told who runs next, and the share of all the work that is done.
	Progress func(name string, n int, done float64)
}

// Run times every entrant at every size. With an error, it still returns the
// sizes that were complete.
func (c Contest) Run(ctx context.Context) (*Results, error) {
	results := &Results{
		Task:        TaskFor(c.Expect),
		Constraints: c.Constraints,
		Threads:     c.Threads,
		Started:     time.Now().UTC().Truncate(time.Second),
		Machine:     thisMachine(),
	}
	matchWindows(c.Entrants)
	s := &scheduler{Contest: c, started: time.Now()}
	for _, e := range c.Entrants {
		r := c.newRecord(e)
		if whole, ok := e.runner.(*outside); ok && e.refusal.Verdict == "" {
			startUp, err := whole.startUp(ctx, c.Constraints.At(c.Sizes[0]), r.limit)
			if err != nil {
				return results, err
			}
			r.StartUp = startUp
		}
		s.records, results.Entrants = append(s.records, r), append(results.Entrants, r.Entrant)
	}
	for _, n := range c.Sizes {
		s.problem = c.Constraints.At(n)
		err := s.warmUp(ctx)
		if err == nil {
			err = s.interleave(ctx)
		}
		if err != nil {
			results.Interrupted = true
			return results, err
		}
		results.Rows = append(results.Rows, rank(s.records, c.Threads)...)
	}
	return results, nil
}

// A scheduler takes the runs of a contest.
type scheduler struct {
	Contest
	records []*record
	problem solvers.Problem // of the size that it has come to
	started time.Time
	done    float64 // the share of the work, which never falls
}

// A record follows one entrant through the sizes.
type record struct {
	Entrant
	limit     time.Duration
	forecasts bool    // it may be dropped without trying
	dropped   string  // why it takes no more sizes
	history   []point // what it took at each size, right or wrong
	lastTimed *point

	row     Row // at the present size
	runs    int // how many it should get there
	samples []Sample
}

// A point is the time, in seconds, at one size.
type point struct {
	n    int
	wall float64
}

// growthSince returns the factor for each step of n from an earlier point.
func (p point) growthSince(earlier point) float64 {
	return math.Pow(p.wall/earlier.wall, 1/float64(p.n-earlier.n))
}

func (c Contest) newRecord(e Entrant) *record {
	switch {
	case c.Timeout != nil:
		return &record{Entrant: e, limit: *c.Timeout, forecasts: !e.Named && *c.Timeout > 0}
	case e.Named:
		return &record{Entrant: e, limit: NamedLimit, forecasts: true}
	}
	return &record{Entrant: e, limit: DefaultLimit, forecasts: true}
}

// forecast estimates a run at size n, in seconds. It gives 0 while the runs are
// too short to show how the work grows: trying then costs at most the limit.
func (r *record) forecast(n int) float64 {
	const (
		usualGrowth = 4  // low for backtracking, so that a doubt ends in a try
		mostGrowth  = 10 // more than this is noise
		telling     = 50 // a run tells something from this fraction of the limit on
	)
	if len(r.history) == 0 {
		return 0
	}
	last := r.history[len(r.history)-1]
	if last.wall < r.limit.Seconds()/telling || last.wall < 2*r.StartUp {
		return 0
	}
	growth := float64(usualGrowth)
	if len(r.history) > 1 {
		growth = min(last.growthSince(r.history[len(r.history)-2]), mostGrowth)
	}
	return last.wall * math.Pow(growth, float64(n-last.n))
}

func (r *record) dropIfTooSlow(n int) {
	if guess := r.forecast(n); guess > r.limit.Seconds() {
		const reason = "a run would take about %s at n = %d, over the limit of %v"
		r.dropped = fmt.Sprintf(reason, Seconds(guess, 2), n, r.limit)
	}
}

// run does one run. A failure goes into the row, and is no error.
func (s *scheduler) run(ctx context.Context, r *record) (Sample, error) {
	s.tell(r.Name)
	sample, result, err := r.runner.run(ctx, s.problem, r.limit)
	if err != nil || result.OK() {
		return sample, err
	}
	r.row.Status, r.row.Reason, r.runs = result.Verdict, result.Reason(s.Spell), 0
	if result.Verdict.IsFault() || result.Verdict == judge.Unreadable {
		result.Expect, r.Candidate.Timeout = cmp.Or(result.Expect, s.Expect), r.limit
		r.row.Replay = s.Replay(r.Entrant, result)
	}
	switch result.Verdict {
	case judge.TimeOut, judge.Dropped, judge.TooMuchOutput:
		r.dropped = fmt.Sprintf("%s at n = %d", result.Cause, r.row.N)
	}
	return sample, nil
}

// warmUp gives each entrant that is still in the contest one run, which shows how many more it should get.
func (s *scheduler) warmUp(ctx context.Context) error {
	n := s.problem.N
	warmUps := map[*record]Sample{}
	for _, r := range s.records {
		r.row, r.runs, r.samples = Row{N: n, Solver: r.Name, Status: judge.OK}, 0, nil
		if r.forecasts && s.Expect != judge.First && r.dropped == "" {
			r.dropIfTooSlow(n)
		}
		switch unfit := r.Unfit(s.problem); {
		case r.refusal.Verdict != "":
			r.row.Status, r.row.Reason = r.refusal.Verdict, r.refusal.Reason(s.Spell)
		case unfit != "":
			r.row.Status, r.row.Reason = judge.NotRun, unfit
		case r.dropped != "":
			r.row.Status, r.row.Reason = judge.Dropped, r.dropped
		default:
			sample, err := s.run(ctx, r)
			if err != nil {
				return err
			}
			if sample.Calls > 0 {
				r.history = append(r.history, point{n, max(sample.Wall, tick)})
			}
			if r.row.Status == judge.OK {
				r.runs, warmUps[r] = s.runsFor(sample.Wall), sample
			}
		}
	}
	if s.Runs == 0 {
		spareTrailing(warmUps)
	}
	return nil
}

// A trailing solver takes over so many times as long as the fastest.
const trailing = 10

// spareTrailing gives a trailing solver that nobody named just the runs for an interval. Its warm-up counts
// as one, since each run of a built-in solver has a fresh process and a warm-up of its own anyway.
func spareTrailing(warmUps map[*record]Sample) {
	fastest := math.Inf(1)
	for _, sample := range warmUps {
		fastest = min(fastest, max(sample.Wall, tick))
	}
	for r, sample := range warmUps {
		if !r.Named && sample.Wall > trailing*fastest {
			r.runs, r.samples = min(r.runs, RunsForInterval), []Sample{sample}
		}
	}
}

// runsFor returns the number of runs for an entrant that takes wall seconds.
func (c Contest) runsFor(wall float64) int {
	switch {
	case c.Runs > 0:
		return c.Runs
	case wall < 0.5:
		return 10
	case wall < 2:
		return RunsForInterval
	}
	return 3
}

// interleave takes the timed runs in rounds, so that a slow spell of the machine
// falls on all entrants alike. Each round starts one entrant further on, and an
// entrant with fewer runs has them spread over all the rounds.
func (s *scheduler) interleave(ctx context.Context) error {
	var rounds int
	for _, r := range s.records {
		rounds = max(rounds, r.runs)
	}
	for round := range rounds {
		for i := range s.records {
			r := s.records[(round+i)%len(s.records)]
			if len(r.samples)*rounds >= (round+1)*r.runs {
				continue
			}
			sample, err := s.run(ctx, r)
			if err != nil {
				return err
			}
			r.samples = append(r.samples, sample)
		}
	}
	return nil
}
