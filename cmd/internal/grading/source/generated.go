package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"text/template"

	"github.com/queens/queens/cmd/internal/grading/genpkg"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/solvers"
)

// A Package is what queensgen wrote, as this package builds it.
type Package struct {
	*genpkg.Package
	project project // its module, if it has one
}

// PackageOf is like [genpkg.Find].
func PackageOf(path string) (*Package, error) {
	found, err := genpkg.Find(path)
	if found == nil {
		return nil, err
	}
	dir, err := realPath(found.Dir)
	if err != nil {
		return nil, err
	}
	return &Package{Package: found, project: golang.projectOf(dir, "")}, nil
}

// An Entry is a way to call a [Package].
type Entry string

// The entries. The last two need a package that lists.
const (
	CountEntry Entry = "count" // what CountN returns
	ListEntry  Entry = "list"  // every board of SolutionsN
	FirstEntry Entry = "first" // the first of those
)

// MaxListed is the largest size for [ListEntry], whose boards are all held in memory and judged as text.
const MaxListed = 15

// A ModuleError says that a package with assembly is in no module that provides what it imports.
type ModuleError struct {
	Dir     string
	Variant string
	Cause   string // in the go command's words; empty if there is no module at all
}

func (e *ModuleError) Error() string {
	if e.Cause == "" {
		const message = `%s needs %s, and so a Go module: in the folder %s, run "go mod init solver" and "go get %[2]s"`
		return fmt.Sprintf(message, e.Variant, genpkg.CPUPackage, e.Dir)
	}
	const message = `%s needs %s from its module: in the folder %s, run "go get %[2]s" (go says: %[4]s)`
	return fmt.Sprintf(message, e.Variant, genpkg.CPUPackage, e.Dir, e.Cause)
}

// Compile builds a copy of the package with a driver. [Package.Entry] makes the result callable.
// Its errors are those of [Submission.Compile], and [*ModuleError].
func (p *Package) Compile(ctx context.Context, opts Options) (*Build, error) {
	t, err := template.ParseFS(drivers, "drivers/generated.tmpl")
	if err != nil {
		return nil, err
	}
	var driver bytes.Buffer
	if err := t.Execute(&driver, p); err != nil {
		return nil, err
	}
	return p.CompileWith(ctx, driver.Bytes(), opts)
}

// CompileWith is like Compile, with the source of another driver.
func (p *Package) CompileWith(ctx context.Context, driver []byte, opts Options) (*Build, error) {
	box := cmp.Or(opts.Sandbox, sandbox.Open(false))
	tools, err := toolchainOf(ctx, golang, box)
	if err != nil {
		return nil, err
	}
	if len(p.Sizes) == 0 {
		return nil, &CompileError{Output: p.Path + " has no function such as Count8: run queensgen again"}
	}
	b, err := tools.newBuild(p.Path, box)
	if err != nil {
		return nil, err
	}
	if err := p.buildIn(ctx, b, driver); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (p *Package) buildIn(ctx context.Context, b *Build, driver []byte) error {
	cpuDir, err := p.findCPUPackage(ctx, b)
	if err != nil {
		return err
	}
	module, err := p.Module(driver, cpuDir)
	if err != nil {
		return err
	}
	files := map[string]string{}
	for name, text := range module {
		files[name] = string(text)
	}
	if err := b.write(files); err != nil {
		return err
	}
	b.ownNames = []string{asPrefix(b.copy("")), asPrefix(p.Dir)}
	return b.compile(ctx, b.goStep("build", "-o", b.program(), "."))
}

// Entry returns a view of what [Package.Compile] built, as a function that runs on so many
// processors, or with 0 on all. Closing either closes both.
func (p *Package) Entry(b *Build, entry Entry, threads int) *Build {
	view := *b
	view.Function, view.Counts = "SolutionsN", entry == CountEntry
	if view.Counts {
		view.Function = "CountN"
	}
	view.callCommand = slices.Concat(b.command, []string{string(entry), strconv.Itoa(threads)})
	return &view
}

// WithSquares returns a view of an [Package.Entry] that solves each size with the placed queens
// and the blocked squares of a problem. The package must be Constrained.
func (p *Package) WithSquares(entry *Build, problem solvers.Problem) *Build {
	view := *entry
	view.Function, view.callCommand = "ProblemN", slices.Clone(entry.callCommand)
	for _, s := range problem.Placed {
		view.callCommand = append(view.callCommand, "place="+s.String())
	}
	for _, s := range problem.Blocked {
		view.callCommand = append(view.callCommand, "block="+s.String())
	}
	return &view
}

// findCPUPackage returns the folder of the [genpkg.CPUPackage] that the user's own build would get, if it needs one.
func (p *Package) findCPUPackage(ctx context.Context, b *Build) (string, error) {
	if !p.NeedsCPU {
		return "", nil
	}
	failure := &ModuleError{Dir: p.Dir, Variant: p.Variant}
	if p.project.root == "" {
		return "", failure
	}
	listed, err := b.listGo(ctx, p.project, p.project.root, "-find", genpkg.CPUPackage)
	if err != nil {
		return "", err
	}
	if listed[0].Error != nil {
		failure.Cause = listed[0].complaint()
		return "", failure
	}
	return listed[0].Dir, nil
}
