package timing

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

// The fewest runs from which benchmath can say something.
const (
	RunsForInterval = 6 // a 95% interval for the median
	RunsForNoise    = 4 // that two entrants differ, at the 5% level
)

const confidence = 0.95

// rank sums up the rows of one size. Rows with a time come first, from the fastest.
func rank(records []*record, threads int) []Row {
	var timed, others []Row
	for _, r := range records {
		if r.row.Status != judge.OK {
			others = append(others, r.row)
			continue
		}
		f := summarize(r.samples)
		f.StartUpDominates = r.StartUp > f.Wall/2
		compiling := r.Function != "" && f.Wall < slowCall.Seconds() // a runtime may do that on threads of its own
		f.ExtraThreads = r.IsOutside() && !compiling && f.CPU > 1.3*float64(threads)*f.Wall
		here := point{r.row.N, f.Wall}
		if r.lastTimed != nil {
			f.Growth = here.growthSince(*r.lastTimed)
		}
		r.row.Figures, r.lastTimed = f, &here
		r.history[len(r.history)-1] = here // a better guide than the warm-up
		timed = append(timed, r.row)
	}
	slices.SortStableFunc(timed, func(a, b Row) int { return cmp.Compare(a.Wall, b.Wall) })
	for i, row := range timed {
		fastest := timed[0]
		row.Ratio = row.Wall / fastest.Wall
		if i > 0 && row.Interval != nil && fastest.Interval != nil {
			own, best := row.Interval, fastest.Interval
			row.RatioInterval = &Span{own.Low / best.High, own.High / best.Low}
		}
		isAlike := func(faster Row) bool { return isNoise(faster.Figures, row.Figures) }
		if j := slices.IndexFunc(timed[:i], isAlike); j >= 0 {
			row.NoiseOf = timed[j].Solver
		}
	}
	return append(timed, others...)
}

func summarize(samples []Sample) *Figures {
	walls := values(samples, wallOf)
	wall := benchmath.AssumeNothing.Summary(walls, confidence)
	largest := slices.MaxFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Memory, b.Memory) })
	f := &Figures{
		Wall:    wall.Center,
		Range:   Span{slices.Min(walls.Values), slices.Max(walls.Values)},
		CPU:     benchmath.AssumeNothing.Summary(values(samples, cpuOf), confidence).Center,
		Memory:  largest.Memory,
		Samples: samples,

		MemoryIsBound: largest.MemoryIsBound,
	}
	if !math.IsInf(wall.Lo, 0) && !math.IsInf(wall.Hi, 0) {
		f.Interval = &Span{wall.Lo, wall.Hi}
	}
	return f
}

func wallOf(s Sample) float64 { return s.Wall }

func cpuOf(s Sample) float64 { return s.CPU }

func values(samples []Sample, of func(Sample) float64) *benchmath.Sample {
	all := make([]float64, len(samples))
	for i, s := range samples {
		all[i] = of(s)
	}
	return benchmath.NewSample(all, &benchmath.DefaultThresholds)
}

// isNoise reports whether the runs fail to tell two entrants apart. With very
// few runs the test can tell no two apart, so runs that do not overlap are never
// called noise.
func isNoise(faster, slower *Figures) bool {
	if faster.Range.High < slower.Range.Low {
		return false
	}
	test := benchmath.AssumeNothing.Compare(values(faster.Samples, wallOf), values(slower.Samples, wallOf))
	return test.P > test.Alpha
}
