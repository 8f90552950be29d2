package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
)

// outsideFlags are the flags with which verify and compare take other people's programs.
type outsideFlags struct {
	commands  []string
	funcs     []string
	form      string
	timeout   time.Duration // what it holds at first is the default
	okExit    []int
	noSandbox bool
}

func (f *outsideFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.commands, "exec", nil,
		"run the shell `COMMAND`; {n} is the size, which otherwise goes to its input (repeatable)")
	flags.StringSliceVar(&f.funcs, "func", nil, "call the functions `NAME,...` of each file, with a row for each")
	flags.DurationVar(&f.timeout, "timeout", f.timeout, "allow each run `D`, such as 30s or 10m; 0 is no limit")
	flags.IntSliceVar(&f.okExit, "ok-exit", nil, "accept the exit codes `CODE,...` from programs, besides 0")
	flags.BoolVar(&f.noSandbox, "no-sandbox", false, "build and run source files unconfined, with your rights")
	addFormFlag(cmd, &f.form)
}

// limits checks the flags, and returns a program that lacks only its command.
func (f *outsideFlags) limits() (program.Program, error) {
	if f.timeout < 0 {
		return program.Program{}, cli.Usagef("--timeout %v is negative", f.timeout)
	}
	for _, code := range f.okExit {
		if code < 0 || code > 255 {
			return program.Program{}, cli.Usagef("--ok-exit %d: want an exit code from 0 to 255", code)
		}
	}
	for _, command := range f.commands {
		if strings.TrimSpace(command) == "" {
			const example = "--exec 'python3 mine.py {n}'"
			return program.Program{}, cli.Usagef("--exec is empty: give a command, as in %s", example)
		}
	}
	return program.Program{Timeout: f.timeout, OKExit: f.okExit}, nil
}

var flagNames = map[judge.Option]string{
	judge.Expecting:     "--expect",
	judge.ReadingAs:     "--read",
	judge.AtSizes:       "--sizes",
	judge.TimeLimit:     "--timeout",
	judge.RunCount:      "--runs",
	judge.AcceptingExit: "--ok-exit",
	judge.AsCommand:     "--exec",
	judge.Unconfined:    "--no-sandbox",
	judge.Naming:        "--func",
}

// asFlag is the [judge.Spelling] of check and verify.
func asFlag(s judge.Setting) string {
	if s.Value == "" {
		return flagNames[s.Option]
	}
	return flagNames[s.Option] + " " + program.Quote(s.Value)
}

// replay returns the shell line that shows a candidate's failure again.
func replay(c exam.Candidate, r judge.Result) string {
	return replayOn(strconv.Itoa(r.Problem.N), c, r)
}

// replayOn is like replay, for a problem that check takes as the given arguments.
func replayOn(problem string, c exam.Candidate, r judge.Result) string {
	n := r.Problem.N
	var line string
	switch {
	case c.Build != nil:
		line = fmt.Sprintf("queens verify %s --sizes %d", program.QuotePath(c.Build.Path), n)
		if c.Build.Named {
			line += " " + asFlag(judge.Setting{Option: judge.Naming, Value: c.Build.Function})
		}
		if r.Verdict == judge.TimeOut {
			line += " --timeout " + c.Timeout.String()
		}
		if c.Sandbox != nil && c.Sandbox.Off {
			line += " --no-sandbox"
		}
	case r.Verdict == judge.Wrong || r.Verdict == judge.Unreadable:
		line = fmt.Sprintf("%s | queens check %s", program.Group(c.Replay(n)), problem)
	default:
		return c.Replay(n)
	}
	if r.Expect != "" && (r.Expect != judge.All || c.Build != nil) {
		line += " " + asFlag(judge.Setting{Option: judge.Expecting, Value: string(r.Expect)})
	}
	if c.Form != "" && c.Form != judge.Auto {
		line += " " + asFlag(judge.Setting{Option: judge.ReadingAs, Value: c.Form})
	}
	return line
}

// submissions returns what the paths name, and the sandbox for it, which is nil if there are no paths.
func (f *outsideFlags) submissions(cmd *cobra.Command, paths []string) ([]source.Submission, *sandbox.Sandbox, error) {
	if err := f.checkFuncs(cmd, paths); err != nil || len(paths) == 0 {
		return nil, nil, err
	}
	box := sandbox.Open(f.noSandbox)
	if box.Err != nil {
		return nil, nil, cli.Usage(box.Err)
	}
	found, err := source.Find(cmd.Context(), paths, f.funcs, box)
	if err != nil {
		return nil, nil, cli.Usage(err)
	}
	return found, box, admit(found, box)
}

func (f *outsideFlags) checkFuncs(cmd *cobra.Command, paths []string) error {
	for i, name := range f.funcs {
		f.funcs[i] = strings.TrimSpace(name)
	}
	switch {
	case !cmd.Flags().Changed("func"):
	case len(paths) == 0:
		return cli.Usagef("--func needs a file or a folder that holds the functions")
	case len(f.funcs) == 0 || slices.Contains(f.funcs, ""):
		return cli.Usagef("--func has an empty name: give names with commas between them, as in --func Plain,Mirror")
	}
	return nil
}

// isUnconfined reports whether programs would run with the user's rights, though the user has not asked for that.
func isUnconfined(box *sandbox.Sandbox) bool { return box.Level == sandbox.None && !box.Off }

// admit lets only one submission run unconfined, and only one that the user has named. A
// folder or a pattern of the shell may hold files that the user has never looked at.
func admit(found []source.Submission, box *sandbox.Sandbox) error {
	paths, isInFolder := map[string]bool{}, false
	for _, s := range found {
		if s.Skipped == "" {
			paths[s.Path], isInFolder = true, isInFolder || s.InFolder
		}
	}
	if isUnconfined(box) && (len(paths) > 1 || isInFolder) {
		const cause = "this system cannot confine programs, so these would run with your rights"
		return cli.Usagef("%s: if you trust them all, add --no-sandbox", cause)
	}
	return nil
}
