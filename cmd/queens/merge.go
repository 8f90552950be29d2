package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/cmd/internal/longcount/forecast"
	"github.com/queens/queens/cmd/internal/totals"
	"github.com/queens/queens/solvers"
)

func init() { commands = append(commands, mergeCommand) }

func mergeCommand() *cobra.Command {
	var audit int
	var seed uint64
	options := solvers.Options{Threads: runtime.GOMAXPROCS(0)}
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
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case len(paths) == 0:
				return cli.Usagef("name the checkpoints, as in: %s q24-*.ckpt", cmd.CommandPath())
			case audit < 0:
				return cli.Usagef("--audit %d is negative", audit)
			}
			paths, err := expandPatterns(paths)
			if err != nil {
				return err
			}
			note := cli.Notes(cmd)
			merged, err := checkpoint.Merge(paths, note)
			if err != nil {
				return err
			}
			if audit > 0 {
				if !cmd.Flags().Changed("seed") {
					seed = rand.Uint64()
				}
				if options.Threads, err = forecast.OwnRoom().Threads(merged.Problem(), options.Threads, note); err != nil {
					return err
				}
				bar := cli.StartBar("auditing", 0)
				options.Progress = bar.Set
				recounted, err := merged.Audit(cmd.Context(), audit, seed, options)
				bar.Stop()
				if err != nil {
					return err
				}
				note("audit: recounted %d of %d records (--seed %d), and found no fault", recounted, merged.Done(), seed)
			}
			total, basis, err := merged.CheckedTotal()
			if err != nil {
				return err
			}
			note("%s; %d of %d batches were counted twice and agreed", checkedAgainst(basis), merged.Twice(), merged.Done())
			_, err = fmt.Fprintln(cmd.OutOrStdout(), total)
			return err
		},
	}
	cmd.Flags().IntVar(&audit, "audit", 0, "recount `K` random records on the portable kernels")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "pick the records to audit by `SEED` (default: a new one each time)")
	cli.Threads(cmd, &options.Threads)
	return cmd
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
		return fmt.Sprintf("no count is published: the total is a multiple of 8, as it must be, and within a quarter of an independent estimate, %.3g", basis.Estimate)
	}
	return "a constrained board has no known count to check the total against"
}
