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
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/queens/queens/gen"
)

const usage = `usage: queensgen -n SIZES [-variant unrolled|lattice|sweep] [-o DIR] [-pkg NAME] [-check]

Queensgen writes N-Queens solvers for the given sizes, from 1 to 32.

  -n SIZES     such as 8, 4-12 or 4,8,10-12
  -variant V   unrolled (the default): one plain Go file that joins your package,
               with Count12 and Solutions12 for n = 12
               lattice: the fastest counter, a package of its own, with Count12
               sweep: the fastest lister, a package of its own, with both
  -o DIR       the folder to write to (default: the current one)
  -pkg NAME    the package's name (default: $GOPACKAGE in the current folder;
               elsewhere that of the Go files there, or else the folder's name)
  -check       write nothing, and exit 1 if the files are stale or missing

Examples:
  //go:generate go tool queensgen -n 12
  //go:generate go tool queensgen -n 4-20 -variant lattice -o lattice
`

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	job, err := parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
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

type job struct {
	dir  string
	spec gen.Spec
	run  func(dir string, s gen.Spec) error
}

func parse(args []string) (job, error) {
	j := job{run: gen.Write}
	flags := flag.NewFlagSet("queensgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	sizes := flags.String("n", "", "")
	flags.StringVar(&j.spec.Variant, "variant", "unrolled", "")
	flags.StringVar(&j.dir, "o", ".", "")
	flags.StringVar(&j.spec.Package, "pkg", "", "")
	check := flags.Bool("check", false, "")
	err := flags.Parse(args)
	switch {
	case err != nil:
		return j, fmt.Errorf("%w (see queensgen -h)", err)
	case flags.NArg() > 0:
		return j, fmt.Errorf("unexpected argument %q: sizes go after -n", flags.Arg(0))
	case *sizes == "":
		return j, errors.New("give the sizes, as in -n 12 (see queensgen -h)")
	case j.dir == "":
		return j, errors.New("-o names no folder")
	}
	if *check {
		j.run = gen.Check
	}
	if j.spec.Sizes, err = parseSizes(*sizes); err != nil {
		return j, err
	}
	if j.spec.Package == "" {
		if j.spec.Package, err = defaultPackage(j.dir); err != nil {
			return j, err
		}
	}
	return j, j.spec.Validate()
}
