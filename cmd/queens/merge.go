package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, mergeCommand) }

type mergeFlags struct {
	audit   int
	seed    uint64
	threads int
}

func mergeCommand() *cobra.Command {
	f := mergeFlags{threads: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Print the total of a count from its checkpoints",
		Long: `Print the total of a count from its checkpoints.

The total is printed only if every batch is there, no two files disagree, and it
matches the published count or, on a larger open board, an independent estimate
and a known divisor. Otherwise merge names the gaps or the fault, and exits 1.
A batch that several files hold is counted once.`,
		Example: `  queens merge q24-*.ckpt
  queens merge q24-*.ckpt --audit 20`,
		RunE: f.run,
	}
	cmd.Flags().IntVar(&f.audit, "audit", 0, "recount `K` random records on the portable kernels")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "pick the records to audit by `SEED` (default: a new one each time)")
	cli.Threads(cmd, &f.threads)
	return cmd
}

func (f *mergeFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return cli.Usagef("name the checkpoints, as in: %s q24-*.ckpt", cmd.CommandPath())
	case f.audit < 0:
		return cli.Usagef("--audit %d is negative", f.audit)
	}
	paths, err := expandPatterns(args)
	if err != nil {
		return err
	}
	note := cli.Notes(cmd)
	merged, err := checkpoint.Merge(paths, note)
	if mixed, ok := errors.AsType[*checkpoint.MixedPlansError](err); ok {
		return refuseMixedPlans(mixed.Plans)
	}
	if err != nil {
		return err
	}
	if f.audit > 0 {
		if err := f.runAudit(cmd, merged); err != nil {
			return err
		}
	}
	total, basis, err := merged.CheckedTotal()
	if err != nil {
		return err
	}
	note("%s; %d of %d batches were counted twice and agreed", checkedAgainst(basis), merged.Twice(), merged.Done())
	_, err = fmt.Fprintln(cmd.OutOrStdout(), total)
	return err
}

// refuseMixedPlans advises the first plan, which has the least work left.
func refuseMixedPlans(plans []checkpoint.PlanFiles) error {
	var found []string
	for _, p := range plans {
		done := checkpoint.Percent(p.Share)
		found = append(found, fmt.Sprintf("%s has %s of its work in %s", p.Plan, done, someOf(p.Paths)))
	}
	return cli.Usagef("checkpoints of different plans cannot be added up: %s. "+
		"Merge the files of one plan alone, and count each shard that it lacks into a new file with --plan %s",
		strings.Join(found, "; "), plans[0].Plan)
}

func someOf(paths []string) string {
	const most = 8
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}

func (f *mergeFlags) runAudit(cmd *cobra.Command, merged *checkpoint.Merger) error {
	if !cmd.Flags().Changed("seed") {
		f.seed = rand.Uint64()
	}
	note := cli.Notes(cmd)
	threads, err := merged.Count().Fit(f.threads, note)
	if err != nil {
		return err
	}
	bar := cli.StartBar("auditing", 0)
	audit, err := merged.Audit(cmd.Context(), f.audit, f.seed, solvers.Options{Threads: threads, Progress: bar.Set})
	bar.Stop()
	if err != nil {
		return err
	}
	note("audit: recounted %d of %d records (--seed %d), which are %.3g%% of their work, and found no fault",
		audit.Recounted, audit.Records, f.seed, 100*audit.Share)
	note("audit: %s", excludedBy(audit))
	return nil
}

// excludedBy says what an audit that found no fault has shown, and what it has not.
func excludedBy(audit checkpoint.Audit) string {
	if audit.Recounted == audit.Records {
		return "that excludes any wrong record, but not a bug that the recount shares with the count"
	}
	const confidence = 0.95
	foundOne := float64(audit.Recounted) / float64(audit.Records)
	return fmt.Sprintf("that excludes %d or more wrong records with %.0f%% confidence, but would find a single one "+
		"in only %.3g%% of audits; only a whole second count excludes that",
		audit.Excludes(confidence), 100*confidence, 100*foundOne)
}

// expandPatterns does what the shells of Windows leave to a program. A file's own name is never a pattern.
func expandPatterns(paths []string) (files []string, err error) {
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil || !strings.ContainsAny(path, "*?") {
			files = append(files, path)
			continue
		}
		matches, _ := filepath.Glob(strings.ReplaceAll(path, "[", "[[]")) // a malformed pattern matches nothing
		if len(matches) == 0 {
			return nil, cli.Usagef("no file matches %s", path)
		}
		files = append(files, matches...)
	}
	return files, nil
}

func checkedAgainst(basis totals.Basis) string {
	switch {
	case basis.Published != nil:
		return "the total matches the published count"
	case basis.Estimate > 0:
		return fmt.Sprintf("no count is published: the total is a multiple of 8, as it must be, "+
			"and within a quarter of an independent estimate, %.3g", basis.Estimate)
	}
	return "a constrained board has no known count to check the total against"
}
