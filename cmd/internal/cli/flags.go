package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// Size reads a board size. Its errors are usage errors.
func Size(text string) (int, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	switch {
	case n < 0:
		return 0, Usagef("the size %s is negative", text)
	case errors.Is(err, strconv.ErrRange):
		return 0, Usagef("the size %s is too large for any solver", text)
	case err != nil:
		return 0, Usagef("the size %q is not a whole number", text)
	}
	return int(n), nil
}

// Sizes reads a list such as 8, 4-12 or 4,8,10-12, of sizes up to limit. It
// returns them in rising order, each once. Its errors are usage errors.
func Sizes(text string, limit int) ([]int, error) {
	var sizes []int
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange || from == "" {
			from, to = part, part
		}
		first, errFirst := Size(from)
		last, errLast := Size(to)
		switch {
		case errFirst != nil:
			return nil, fmt.Errorf("sizes %q: %w", text, errFirst)
		case errLast != nil:
			return nil, fmt.Errorf("sizes %q: %w", text, errLast)
		case first > last:
			return nil, Usagef("sizes %q: the range %s runs backwards", text, part)
		case last > limit:
			return nil, Usagef("sizes %q: %d is past the limit of %d", text, last, limit)
		}
		for n := first; n <= last; n++ {
			sizes = append(sizes, n)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

// choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// Choice adds a flag that takes one of words, and completes them in the shell.
// What value holds is the default.
func Choice(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	cmd.Flags().Var(choice{value, words}, name, usage)
	Complete(cmd, name, words...)
}

// Complete makes the shell offer words for the named flag.
func Complete(cmd *cobra.Command, flag string, words ...string) {
	completions := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, completions))
}

// maxThreads keeps a mistyped number from using up the memory.
const maxThreads = 4096

type threads struct{ value *int }

func (t threads) String() string { return strconv.Itoa(*t.value) }
func (t threads) Type() string   { return "T" }

func (t threads) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > maxThreads {
		return fmt.Errorf("want a number from 1 to %d", maxThreads)
	}
	*t.value = n
	return nil
}

// Threads adds the --threads flag. What value holds is the default.
func Threads(cmd *cobra.Command, value *int) {
	cmd.Flags().Var(threads{value}, "threads", "how many threads to use")
}
