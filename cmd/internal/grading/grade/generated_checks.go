package grade

import (
	"strconv"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/genpkg"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

const (
	// largestInstant is the largest open board that every variant counts and lists in a blink.
	// Up to it, a run that passes a limit is at fault. Past it, the size is only too large.
	largestInstant = 12

	// largestListed is the largest open board whose solutions are all judged.
	largestListed = 15

	// largestGenerated is the largest size that queensgen takes.
	largestGenerated = 32

	// leastGrowth is the least factor in time from one open board to the next.
	leastGrowth = 5
)

// A packageCheck is an entry of a generated package as package verify sees it, and how it has fared.
type packageCheck struct {
	name     string // a final N stands for the size
	claim    string // what a pass means
	entry    genpkg.Entry
	info     solvers.Info
	from, to int // the sizes that it is for

	passed, tooLarge, unpublished []int
	givenUp                       bool // any larger size would pass a limit
}

// checksOf returns the checks that a task asks for. With no task, those are all that the package has.
func checksOf(pkg *genpkg.Package, task judge.Expect) (checks []*packageCheck) {
	add := func(name, claim string, entry genpkg.Entry, info solvers.Info) *packageCheck {
		check := &packageCheck{name: name, claim: claim, entry: entry, info: info, to: largestGenerated}
		checks = append(checks, check)
		return check
	}
	addFirst := func() *packageCheck {
		return add("SolutionsN", "starts with a solution and stops", genpkg.OpenEntry, solvers.Info{FirstOnly: true})
	}
	switch {
	case task == judge.Unique, !pkg.Lists && task != "" && task != judge.Count:
		return nil
	case task.OneIsEnough():
		addFirst()
		return checks
	}
	lists := pkg.Lists && task != judge.Count
	add("CountN", "gives the published count", genpkg.OpenEntry, solvers.Info{OpenOnly: true})
	if lists {
		info := solvers.Info{OpenOnly: true, Lists: true, Ordered: true}
		add("SolutionsN", "lists every solution in order", genpkg.OpenEntry, info).to = largestListed
		addFirst().from = largestInstant // package verify stops only the listings of smaller boards
	}
	const claim = "has every property with placed queens and blocked squares"
	info := solvers.Info{Lists: lists, Ordered: lists}
	if pkg.Constrained {
		add("ProblemN", claim, genpkg.ProblemEntry, info)
	}
	if pkg.General != "" {
		add(pkg.General, claim, genpkg.GeneralEntry, info)
	}
	return checks
}

func (c *packageCheck) nameAt(n int) string {
	if stem, ok := strings.CutSuffix(c.name, "N"); ok {
		return stem + strconv.Itoa(n)
	}
	return c.name
}

func (c *packageCheck) infoAt(n int) solvers.Info {
	info := c.info
	info.Name, info.MaxN = c.nameAt(n), n
	if c.entry != genpkg.OpenEntry {
		info.MaxN = largestGenerated // a low limit would be taken for the mark of brute force
	}
	return info
}

func (c *packageCheck) optionsAt(n int) verify.Options {
	opts := verify.Options{Sizes: []int{n}}
	if c.solvesLargeBoard(n) {
		opts.Cases = 1 // a quick run does not solve it twice
	}
	return opts
}

// solvesLargeBoard reports whether the check may take very long at size n, even if nothing is wrong.
func (c *packageCheck) solvesLargeBoard(n int) bool {
	return c.entry == genpkg.OpenEntry && n > largestInstant
}

// timeLimit returns the limit of the check's process. Any other check is thousands
// of short calls with the verifier's work between them, so its limit only ends a hang.
func (c *packageCheck) timeLimit(n int, asked time.Duration) time.Duration {
	switch {
	case asked == 0 || c.solvesLargeBoard(n):
		return asked
	case c.entry == genpkg.OpenEntry:
		return max(asked, 10*time.Second)
	}
	return max(asked, 2*time.Minute)
}

// admits reports whether to make the check at size n, and notes why not.
func (c *packageCheck) admits(n int) bool {
	switch {
	case n < c.from || n > c.to:
		return false
	case c.info.OpenOnly && n > totals.LastPublished:
		c.unpublished = append(c.unpublished, n)
		return false
	case c.givenUp:
		c.tooLarge = append(c.tooLarge, n)
		return false
	}
	return true
}

// wasTooLarge reports whether the process passed a limit through no fault of the package, and notes that.
func (c *packageCheck) wasTooLarge(n int, process program.Result) bool {
	passedCap := process.Outcome == program.Crashed && process.Blocked != ""
	c.givenUp = c.solvesLargeBoard(n) && (process.Outcome == program.TimedOut || passedCap)
	if c.givenUp {
		c.tooLarge = append(c.tooLarge, n)
	}
	return c.givenUp
}

// notePass also saves the wait for a time-out that is certain. The time to a first board does not grow steadily.
func (c *packageCheck) notePass(n int, process program.Result, limit time.Duration) {
	c.passed = append(c.passed, n)
	grows := c.solvesLargeBoard(n) && !c.info.FirstOnly
	c.givenUp = grows && limit > 0 && process.Elapsed*leastGrowth > limit
}
