package source

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// A language is all that is known of one. Each has a file of its own here, and a template in drivers/.
type language struct {
	name       string
	extensions []string
	headers    []string // the endings of files that are only ever included

	// Finding the toolchain.
	tools   []string // the first on the PATH that works is taken
	trivial string   // a program that prints "ok", and so shows that the toolchain works

	// locate asks the tool, which may be a shim, where it is installed and what it needs.
	locate func(ctx context.Context, t *toolchain) error

	// Finding the files of a submission.
	outline     func(text string) outline.Outline // nil for Python, whose runtime is asked
	ownEncoding *regexp.Regexp                    // shows that the toolchain must get the file's own bytes
	findsByName bool                              // a file may use what another defines, without importing it
	buildFiles  []string                          // those of tools that are not run here

	// imported gives the paths that a file's imports may mean, from the top folder of the submission. It may be nil.
	imported func(u *unit, entryDir string) []string

	// layout says which folders besides the entry's may hold its files. It may be nil.
	layout func(dir, bound string, entry outline.Outline) layout

	// Building.
	listers, counters []string // the usual names of the two functions, with the commonest spelling first
	accepted          string   // the signatures that its driver can call
	dialects          []string // tried in turn, until one builds
	hasPrelude        bool     // the imports that interview sites provide could clash with a file's own names
	needsMain         bool     // a file without one is no program
	warmsUp           bool     // its runtime may compile the code while it runs
	looksUp           bool     // its driver finds the function only when it runs

	// compile writes the copies and a driver, builds them, and sets the commands of the job's build.
	compile func(ctx context.Context, j *job, a attempt) error

	// What its runtime prints for an error that nothing caught, and for one that
	// comes from reading past the end of the input.
	uncaught, endOfInput *regexp.Regexp
}

// The names that interview sites give the function which lists every board, and the one which counts them.
var (
	listers  = []string{"solveNQueens", "solve_n_queens"}
	counters = []string{"totalNQueens", "total_n_queens"}
)

var languages []*language

// The list is filled late, since Rust's toolchain looks up that of C in it.
func init() { languages = []*language{python, cLanguage, cpp, java, javaScript, golang, rust} }

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// languageOf returns nil for a file in no known language.
func languageOf(path string) *language {
	for _, l := range languages {
		if l.isSource(path) {
			return l
		}
	}
	return nil
}

func (l *language) isSource(path string) bool {
	return slices.Contains(l.extensions, extensionOf(path))
}

func (l *language) isHeader(path string) bool { return slices.Contains(l.headers, extensionOf(path)) }

// Extensions lists the endings of the files that can be built.
func Extensions() (all []string) {
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return all
}
