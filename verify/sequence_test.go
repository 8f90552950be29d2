package verify_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
	"github.com/queens/queens/verify/testdata/stateful"
)

var callInReplay = regexp.MustCompile(`solver\.(Count|Solutions)\(`)

func TestSequenceShrinksToTwoCalls(t *testing.T) {
	for name, build := range stateful.Faults {
		for seed := range seeds() {
			f := failureOf(t, build(), verify.Options{Seed: seed})
			if calls := callInReplay.FindAllString(f.Error(), -1); len(calls) != 2 {
				t.Errorf("%s, seed %d: want two calls in:\n%v", name, seed, f)
			}
			// New problems tell a fault of state from any other, but there is only one open board of a size.
			if f.Property != "sequence" && !f.Problem.IsOpen() {
				t.Errorf("%s, seed %d: not named as a sequence:\n%v", name, seed, f)
			}
			if again := failureOf(t, build(), f.Replay); again.Error() != f.Error() {
				t.Errorf("%s: the replay of\n%v\ngives\n%v", name, f, again)
			}
		}
	}
}

func TestRightCachePasses(t *testing.T) {
	if err := verify.Solver(t.Context(), stateful.Right(), verify.Options{}); err != nil {
		t.Error(err)
	}
}

func TestOneNamedSizeAndCaseGetTheSequences(t *testing.T) {
	for name, build := range stateful.Faults {
		for entry, err := range map[string]error{
			"Solver": verify.Solver(t.Context(), build(), verify.Options{Sizes: []int{8}}),
			"Case":   verify.Case(t.Context(), build(), solvers.Problem{N: 8}),
		} {
			if !errors.As(err, new(*verify.Failure)) {
				t.Errorf("%s misses %s: %v", entry, name, err)
			}
		}
	}
	err := verify.Case(t.Context(), stateful.Faults["keeps a stopped listing"](), solvers.Problem{N: 8})
	for _, want := range []string{"sequence check", "a count of 1\n", "p := solvers.Problem{N: 8}", "// want 92"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q in:\n%v", want, err)
		}
	}
}

// replayProgram runs a printed sequence on a new faulty solver, and then on a right one.
const replayProgram = `package main

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify/testdata/stateful"
)

var _, _, _ = big.NewInt, slices.Clone[[]int], atomic.Int64{}

func run(name string, replay func(context.Context, solvers.Solver)) {
	fmt.Println("##", name)
	replay(context.Background(), stateful.Faults[name]())
	fmt.Println("==")
	replay(context.Background(), stateful.Right())
}
`

func TestPrintedSequenceReplays(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	program, body, helpers := replayProgram, "", ""
	for name, build := range stateful.Faults {
		_, printed, _ := strings.Cut(failureOf(t, build(), verify.Options{}).Error(), "    func replay")
		printed, _, _ = strings.Cut(printed, "\nreplay: ")
		function, rest, _ := strings.Cut(printed, "\n    }\n")
		body += fmt.Sprintf("run(%q, func%s\n})\n", name, function)
		helpers = max(helpers, rest)
	}
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program+helpers+"\nfunc main() {\n"+body+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "go", "run", path).CombinedOutput()
	runs := strings.Split(string(out), "## ")[1:]
	if err != nil || len(runs) != len(stateful.Faults) {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, run := range runs {
		name, answers, _ := strings.Cut(run, "\n")
		if wrong, right, _ := strings.Cut(answers, "==\n"); wrong == right {
			t.Errorf("%s: the replay shows no fault:\n%s", name, wrong)
		}
	}
}

// An optionsSpy notes each field of the options that a call sets.
type optionsSpy struct {
	solvers.Solver
	set map[string]bool
}

func (s optionsSpy) note(method string, opts solvers.Options) {
	for field, value := range reflect.ValueOf(opts).Fields() {
		s.set[fmt.Sprint(method, field.Name, value.IsZero())] = true
	}
}

func (s optionsSpy) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	s.note("Count", opts)
	return s.Solver.Count(ctx, p, opts)
}

type boardSeq = iter.Seq2[solvers.Board, error]

func (s optionsSpy) Solutions(ctx context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	s.note("Solutions", opts)
	return s.Solver.Solutions(ctx, p, opts)
}

// A new field of solvers.Options needs a row in optionFields.
func TestEveryOptionIsSet(t *testing.T) {
	opts := verify.Options{Sizes: []int{9}}
	for entry, run := range map[string]func(solvers.Solver) error{
		"Solver": func(s solvers.Solver) error { return verify.Solver(t.Context(), s, opts) },
		"Case":   func(s solvers.Solver) error { return verify.Case(t.Context(), s, solvers.Problem{N: 6}) },
	} {
		spy := optionsSpy{lookup(t, "bitmask"), map[string]bool{}}
		if err := run(spy); err != nil {
			t.Fatal(err)
		}
		for field := range reflect.TypeFor[solvers.Options]().Fields() {
			for _, method := range []string{"Count", "Solutions"} {
				if !spy.set[fmt.Sprint(method, field.Name, false)] || !spy.set[fmt.Sprint(method, field.Name, true)] {
					t.Errorf("%s does not call %s both with and without Options.%s", entry, method, field.Name)
				}
			}
		}
	}
}

// A reporter does something with the options in each count.
type reporter struct {
	backtracker
	use func(opts solvers.Options, count int)
}

func (r reporter) Info() solvers.Info {
	return solvers.Info{Name: "mine", MaxN: 32, Slow: true, Watchable: true}
}

func (r reporter) Count(ctx context.Context, p solvers.Problem, opts solvers.Options) (*big.Int, error) {
	count, err := r.backtracker.Count(ctx, p, opts)
	if opts.Watch != nil {
		for range count.Int64() {
			opts.Watch(solvers.Step{Kind: solvers.Solution})
		}
	}
	r.use(opts, int(count.Int64()))
	return count, err
}

func TestRulesOfTheCallbacks(t *testing.T) {
	calls := 0
	for want, use := range map[string]func(solvers.Options, int){
		"progress: a progress of 100": func(o solvers.Options, _ int) {
			if o.Progress != nil {
				o.Progress(100)
			}
		},
		"progress: a progress of NaN": func(o solvers.Options, count int) {
			if o.Progress != nil {
				o.Progress(float64(count) / float64(count))
			}
		},
		"seed: the solver changed the caller's Seed": func(o solvers.Options, _ int) {
			if o.Seed != nil {
				*o.Seed++
			}
		},
		"watch: 3 steps of the kind Solution": func(o solvers.Options, count int) {
			if o.Watch != nil && count == 2 {
				o.Watch(solvers.Step{Kind: solvers.Solution})
			}
		},
		"watch: other steps": func(o solvers.Options, _ int) {
			if o.Watch != nil {
				calls++
				o.Watch(solvers.Step{Depth: calls})
			}
		},
	} {
		f := failureOf(t, reporter{use: use}, verify.Options{})
		if got := f.Property + ": " + f.Got; !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A function with state of its own would go wrong if a cancelled call were left running beside the next.
func TestCancelledFunctionIsAwaited(t *testing.T) {
	var running, calls atomic.Int64
	s := verify.SearchFunc(32, func(p solvers.Problem, visit visitor) {
		if running.Add(1) > 1 {
			t.Error("the search was called twice at once")
		}
		defer running.Add(-1)
		search(p, visit)
		if calls.Add(1) == 1 { // the first call at n = 7 is cancelled
			time.Sleep(300 * time.Millisecond)
		}
	})
	if err := verify.Case(t.Context(), s, solvers.Problem{N: 7}); err != nil {
		t.Error(err)
	}
}

// A producer lists from a goroutine, which a stop does not end.
type producer struct {
	backtracker
	released <-chan struct{}
}

func (s producer) Solutions(_ context.Context, p solvers.Problem, opts solvers.Options) boardSeq {
	return func(yield func(solvers.Board, error) bool) {
		boards := make(chan solvers.Board)
		all := s.all(p, opts)
		go func() {
			defer close(boards)
			for _, b := range all {
				select {
				case boards <- b:
				case <-s.released:
					return
				}
			}
		}()
		for b := range boards {
			if !yield(b, nil) {
				return
			}
		}
	}
}

func TestGoroutineThatStaysAfterAStop(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the goroutines to end")
	}
	t.Parallel()
	f := failureOf(t, producer{released: t.Context().Done()}, verify.Options{Sizes: []int{6}})
	if f.Property != "goroutines" {
		t.Errorf("got %v", f)
	}
}
