package main

import (
	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/grade"
	"github.com/queens/queens/cmd/internal/grading/judge"
)

const maxJobs = 256

// request returns what the flags ask of outside programs.
func (f *verifyFlags) request() (p grade.Request, err error) {
	p = grade.Request{Sizes: f.options.Sizes, SizesNamed: f.options.Sizes != nil, Expect: judge.Expect(f.expect), Form: f.form, Jobs: f.jobs,
		Spell: asFlag, Replay: replay}
	if !p.SizesNamed {
		p.Sizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	}
	inferred := p.Expect == "" && len(f.commands) == 0
	if n := p.Sizes[len(p.Sizes)-1]; n > maxPublished && !p.Expect.OneIsEnough() && !inferred {
		return p, cli.Usagef("sizes %q: %d is past the limit of %d, as far as counts are published; --expect first takes n up to %d", f.sizes, n, maxPublished, maxVerified)
	}
	if f.jobs < 1 || f.jobs > maxJobs {
		return p, cli.Usagef("--jobs %d: want a number from 1 to %d", f.jobs, maxJobs)
	}
	p.Limits, err = f.limits()
	return p, err
}

func (f *verifyFlags) gradePrograms(cmd *cobra.Command, paths []string, report *grade.Report) error {
	request, err := f.request()
	if err != nil {
		return err
	}
	submissions, box, err := f.submissions(paths)
	if err != nil {
		return err
	}
	if request.Sandbox = box; box != nil {
		report.Sandbox = box.String()
	}
	bar := cli.StartBar("verifying", 0)
	defer bar.Stop()
	report.Sizes = request.Sizes
	report.Rows, err = request.Grade(cmd.Context(), submissions, f.commands, bar.Set)
	return err
}
