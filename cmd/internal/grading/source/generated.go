package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/queens/queens/cmd/internal/grading/genpkg"
	"github.com/queens/queens/solvers"
)

// A Package is what queensgen wrote, as this package builds it.
type Package struct {
	*genpkg.Package
	dir   string // the same as Dir
	files [1]struct{ name string }
}

// PackageOf is like [genpkg.Find].
func PackageOf(path string) (*Package, error) {
	found, err := genpkg.Find(path)
	if found == nil {
		return nil, err
	}
	return &Package{found, found.Dir, [1]struct{ name string }{{found.MainFile()}}}, nil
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
		return fmt.Sprintf("%s needs %s, and so a Go module: in the folder %s, run \"go mod init solver\" and \"go get %[2]s\"", e.Variant, genpkg.CPUPackage, e.Dir)
	}
	return fmt.Sprintf("%s needs %s from its module: in the folder %s, run \"go get %[2]s\" (go says: %[4]s)", e.Variant, genpkg.CPUPackage, e.Dir, e.Cause)
}

// Compile builds a copy of the package with a driver. [Package.Entry] makes the result callable.
// Its errors are those of [Compile], and [*ModuleError].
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
func (p *Package) CompileWith(ctx context.Context, driver []byte, opts Options) (_ *Build, err error) {
	tools, err := toolchainOf(ctx, languageOf(".go"), opts.Sandbox)
	if err != nil {
		return nil, err
	}
	if len(p.Sizes) == 0 {
		return nil, &CompileError{Output: p.Path + " has no function such as Count8: run queensgen again"}
	}
	cpuDir, err := p.findCPUPackage(ctx, tools.tool)
	if err != nil {
		return nil, err
	}
	files, err := p.Module(driver, cpuDir)
	if err != nil {
		return nil, err
	}
	b, err := tools.newBuild(p.Path, opts.Sandbox)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	for name, text := range files {
		if err := b.write(name, text); err != nil {
			return nil, err
		}
	}
	b.copied, b.command = genpkg.DriverFile, []string{b.program()}
	return b, b.compile(ctx, b.filled(tools.compile, "{sources}", "."))
}

// Entry returns a view of what [Package.Compile] built, as a function that runs on so many
// processors, or with 0 on all. Closing either closes both.
func (p *Package) Entry(b *Build, entry Entry, threads int) *Build {
	view := *b
	view.Function, view.Counts = "SolutionsN", entry == CountEntry
	if view.Counts {
		view.Function = "CountN"
	}
	view.command = slices.Concat(b.command, []string{string(entry), strconv.Itoa(threads)})
	return &view
}

// WithSquares returns a view of an [Package.Entry] that solves each size with the placed queens
// and the blocked squares of a problem. The package must be Constrained.
func (p *Package) WithSquares(entry *Build, problem solvers.Problem) *Build {
	view := *entry
	view.Function, view.command = "ProblemN", slices.Clone(entry.command)
	for _, s := range problem.Placed {
		view.command = append(view.command, "place="+s.String())
	}
	for _, s := range problem.Blocked {
		view.command = append(view.command, "block="+s.String())
	}
	return &view
}

// findCPUPackage returns the folder of the [genpkg.CPUPackage] that the user's own build would get, if it needs one.
func (p *Package) findCPUPackage(ctx context.Context, tool string) (string, error) {
	if !p.NeedsCPU {
		return "", nil
	}
	module, err := p.askGo(ctx, tool, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	if module == "" || module == os.DevNull {
		return "", &ModuleError{Dir: p.Dir, Variant: p.Variant}
	}
	// The go command quotes what it cannot parse, so a link would show a part of any file.
	workspace, err := p.askGo(ctx, tool, "env", "GOWORK")
	if err != nil {
		return "", err
	}
	for _, file := range []string{module, strings.TrimSuffix(module, "mod") + "sum", workspace, workspace + ".sum"} {
		if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
			return "", &CompileError{Output: file + " is a link, which is not followed"}
		}
	}
	return p.askGo(ctx, tool, "list", "-find", "-f", "{{.Dir}}", genpkg.CPUPackage)
}

// askGo asks the go command about the user's module. The settings keep it from
// fetching or changing anything, and none of the module's code runs.
func (p *Package) askGo(ctx context.Context, tool string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, compileLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir = p.Dir
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GONOPROXY=none", "GOFLAGS=-buildvcs=false", "GO111MODULE=on")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		cause, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		cause, _, _ = strings.Cut(cause, "; to add it")
		return "", &ModuleError{Dir: p.Dir, Variant: p.Variant, Cause: strings.TrimPrefix(cause, "go: ")}
	}
	return strings.TrimSpace(string(out)), errors.Join(ctx.Err(), err)
}
