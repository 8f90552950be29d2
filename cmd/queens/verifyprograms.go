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
	p = grade.Request{
		Sizes: f.options.Sizes, SizesNamed: f.options.Sizes != nil, Expect: judge.Expect(f.expect),
		Form: f.form, Jobs: f.jobs, Spell: asFlag, Replay: replay,
	}
	if !p.SizesNamed {
		p.Sizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	}
	isInferred := p.Expect == "" && len(f.commands) == 0
	if n := p.Sizes[len(p.Sizes)-1]; n > maxPublished && !p.Expect.OneIsEnough() && !isInferred {
		const past = "sizes %q: %d is past the limit of %d, as far as counts are published; "
		return p, cli.Usagef(past+"--expect first takes n up to %d", f.sizes, n, maxPublished, maxVerified)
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
	submissions, box, err := f.submissions(cmd, paths)
	if err != nil {
		return err
	}
	if box != nil {
		request.Sandbox, report.Sandbox = box, box.String()
		if isUnconfined(box) {
			cli.Notes(cmd)("%v", box) // before anything runs
		}
	}
	bar := cli.StartBar("verifying", 0)
	report.Sizes = request.Sizes
	report.Rows, err = request.Grade(cmd.Context(), submissions, f.commands, bar.Set)
	bar.Stop()
	report.WithholdMixedScores(asFlag)
	if report.Unscored != "" && (f.format == "json" || f.format == "csv") { // they have only the rows
		cli.Notes(cmd)("%s", report.Unscored)
	}
	return err
}
