// Queensgen writes N-Queens solvers that are specialised for given sizes.
//
// Add it to a module with
//
//	go get -tool github.com/queens/queens/cmd/queensgen
//
// and run it from a Go file:
//
//	//go:generate go tool queensgen -n 12
//
// Run queensgen -h for its flags.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/queens/queens/gen"
)

const usage = `usage: queensgen -n SIZES [-variant V] [-o DIR] [-pkg NAME] [-test] [-check]

Queensgen writes N-Queens solvers for the given sizes, from 1 to 32, such as
Count12, Solutions12 and Problem12 for n = 12.

  -n SIZES     such as 8, 4-12 or 4,8,10-12; it may be given more than once
  -variant V   one of these, by default the first:
%s  -o DIR       the folder to write to (default: the current one)
  -pkg NAME    the package's name (default: that of the folder's Go files, or
               else the folder's name)
  -test        also write a test that verifies the generated code; one that
               is there is kept up to date without this flag
  -check       write nothing, and exit 1 if the files are stale or missing
  -version     print the version

Examples:
  //go:generate go tool queensgen -n 12 -test
  //go:generate go tool queensgen -n 4-20 -variant lattice -o lattice
`

func printUsage() {
	var variants strings.Builder
	for _, v := range gen.Variants() {
		fmt.Fprintf(&variants, "    %-10s %s\n", v.Name, v.Summary)
	}
	fmt.Printf(usage, &variants)
}

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	job, err := parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage()
	case errors.Is(err, errVersion):
		fmt.Println("queensgen version", version())
	case err != nil:
		fail(exitUsage, err)
	default:
		if err := job.run(job.dir, job.spec); err != nil {
			fail(exitFailed, err)
		}
	}
}

func fail(code int, err error) {
	fmt.Fprintln(os.Stderr, "queensgen:", err)
	os.Exit(code)
}

// write names each file that it removes. It also says which sizes it takes away, since a
// second go:generate line for one folder is easily meant to add to the first.
func write(dir string, s gen.Spec) error {
	before, _ := os.ReadDir(dir) // Write makes a missing folder, and reports any other fault
	dropped, err := gen.Dropped(dir, s)
	if err == nil {
		err = gen.Write(dir, s)
	}
	for _, entry := range before {
		path := filepath.Join(dir, entry.Name())
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(entry.Name(), "queens_") {
			fmt.Fprintf(os.Stderr, "queensgen: removed %q, which the %s variant no longer has\n", path, s.Variant)
		}
	}
	if err == nil && len(dropped) > 0 {
		const advice = "a run replaces all of a variant's sizes, so name them in one run to keep them"
		sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(dropped), "[]"), " ", ", ")
		fmt.Fprintf(os.Stderr, "queensgen: removed the %s code for n = %s from %q: %s\n", s.Variant, sizes, dir, advice)
	}
	return err
}

type job struct {
	dir  string
	spec gen.Spec
	run  func(dir string, s gen.Spec) error
}

// release is set by the linker in the build of a release.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version, "(devel)")
	}
	return release
}

var errVersion = errors.New("the version was asked for")

func parse(args []string) (job, error) {
	j := job{run: write}
	flags := flag.NewFlagSet("queensgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	var sizes []string
	flags.Func("n", "", func(text string) error {
		sizes = append(sizes, text)
		return nil
	})
	flags.BoolVar(&j.spec.Test, "test", false, "")
	flags.StringVar(&j.spec.Variant, "variant", gen.Variants()[0].Name, "")
	flags.StringVar(&j.dir, "o", ".", "")
	flags.StringVar(&j.spec.Package, "pkg", "", "")
	check := flags.Bool("check", false, "")
	wantsVersion := flags.Bool("version", false, "")
	err := flags.Parse(args)
	switch {
	case err != nil:
		return j, fmt.Errorf("%w (see queensgen -h)", err)
	case *wantsVersion:
		return j, errVersion
	case flags.NArg() > 0:
		return j, fmt.Errorf("unexpected argument %q: sizes go after -n", flags.Arg(0))
	case strings.Join(sizes, "") == "":
		return j, errors.New("give the sizes, as in -n 12 (see queensgen -h)")
	case j.dir == "":
		return j, errors.New("-o names no folder")
	}
	if *check {
		j.run = gen.Check
	}
	j.spec.Sizes, err = parseSizes(strings.Join(sizes, ","))
	if err != nil {
		return j, err
	}
	if j.spec.Package == "" {
		j.spec.Package, err = defaultPackage(j.dir)
		if err != nil {
			return j, err
		}
	}
	return j, j.spec.Validate()
}
