package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grade"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/program"
)

// execFlags are the flags of verify that concern outside programs.
type execFlags struct {
	commands     []string
	expect, form string
	timeout      time.Duration
	okExit       []int
}

func (f *execFlags) add(cmd *cobra.Command) {
	f.expect, f.form = string(judge.All), judge.Auto
	cmd.Flags().StringArrayVar(&f.commands, "exec", nil, "test the shell `COMMAND`, with {n} for the size (repeatable)")
	cli.Choice(cmd, &f.expect, "expect", "what the program prints", judge.Expectations()...)
	addFormFlag(cmd, &f.form)
	cmd.Flags().DurationVar(&f.timeout, "timeout", 10*time.Second, "end a run of the program after `D`; 0 is never")
	cmd.Flags().IntSliceVar(&f.okExit, "ok-exit", nil, "accept the exit codes `CODE,...` as well as 0")
}

func (f *verifyFlags) gradePrograms(cmd *cobra.Command, progress func(float64)) ([]grade.Row, error) {
	exam := grade.Exam{Sizes: f.options.Sizes, Expect: judge.Expect(f.expect), Form: f.form}
	if exam.Sizes == nil {
		exam.Sizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	}
	if n := exam.Sizes[len(exam.Sizes)-1]; n > maxPublished && exam.Expect != judge.First {
		return nil, cli.Usagef("sizes %q: %d is past the limit of %d, as far as counts are published; --expect first takes n up to %d", f.sizes, n, maxPublished, maxVerified)
	}
	if f.timeout < 0 {
		return nil, cli.Usagef("--timeout %v is negative", f.timeout)
	}
	for _, code := range f.okExit {
		if code < 0 || code > 255 {
			return nil, cli.Usagef("--ok-exit %d: want an exit code from 0 to 255", code)
		}
	}
	var programs []program.Program
	for _, command := range f.commands {
		if strings.TrimSpace(command) == "" {
			return nil, cli.Usagef("--exec is empty: give a command, as in --exec 'python3 mine.py {n}'")
		}
		programs = append(programs, program.Program{Command: command, Timeout: f.timeout, OKExit: f.okExit})
	}
	return exam.Programs(cmd.Context(), programs, progress)
}
