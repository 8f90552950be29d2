package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/queens/queens/solvers"
)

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

// cpuPackage is all that generated code imports besides the standard library.
const cpuPackage = "golang.org/x/sys/cpu"

// scratchModule has the name of cpuPackage's module, so that a copy of that package
// beside the solver is found with no download and no other folder.
const scratchModule = "module golang.org/x/sys\n\ngo 1.23\n"

// A ModuleError says that a package with assembly is in no module that provides what it imports.
type ModuleError struct {
	Dir     string
	Variant string
	Cause   string // in the go command's words; empty if there is no module at all
}

func (e *ModuleError) Error() string {
	if e.Cause == "" {
		return fmt.Sprintf("%s needs %s, and so a Go module: in the folder %s, run \"go mod init solver\" and \"go get %[2]s\"", e.Variant, cpuPackage, e.Dir)
	}
	return fmt.Sprintf("%s needs %s from its module: in the folder %s, run \"go get %[2]s\" (go says: %[4]s)", e.Variant, cpuPackage, e.Dir, e.Cause)
}

// Compile builds a copy of the package with a driver. [Package.Entry] makes the result callable.
// Its errors are those of [Compile], and [*ModuleError].
func (p *Package) Compile(ctx context.Context, opts Options) (_ *Build, err error) {
	tools, err := toolchainOf(ctx, languageOf(".go"), opts.Sandbox)
	if err != nil {
		return nil, err
	}
	if len(p.Sizes) == 0 {
		return nil, &CompileError{Output: p.Path + " has no function such as Count8: run queensgen again"}
	}
	files, err := p.sources(ctx, tools.tool)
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
	b.copied, b.command = "driver.go", []string{b.program()}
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

// sources returns the files of a module in which the package is a program, by their paths in it.
func (p *Package) sources(ctx context.Context, tool string) (map[string][]byte, error) {
	t, err := template.ParseFS(drivers, "drivers/generated.tmpl")
	if err != nil {
		return nil, err
	}
	var driver bytes.Buffer
	if err := t.Execute(&driver, p); err != nil {
		return nil, err
	}
	files := map[string][]byte{"go.mod": []byte(scratchModule), "driver.go": driver.Bytes()}
	needsCPU := false
	for _, f := range p.files {
		name, text := f.name, f.text
		if !strings.HasPrefix(name, filePrefix) { // go reads a meaning into some names
			name = filePrefix + "solver.go"
		}
		if f.pkg != "" {
			text = slices.Concat(text[:f.pkgAt], []byte("main"), text[f.pkgAt+len(f.pkg):])
		}
		files[name] = text
		needsCPU = needsCPU || bytes.Contains(text, []byte(strconv.Quote(cpuPackage)))
	}
	if needsCPU {
		return files, p.addCPUPackage(ctx, tool, files)
	}
	return files, nil
}

// addCPUPackage adds the version of cpuPackage that the user's own build would get.
func (p *Package) addCPUPackage(ctx context.Context, tool string, files map[string][]byte) error {
	module, err := p.askGo(ctx, tool, "env", "GOMOD")
	if err != nil {
		return err
	}
	if module == "" || module == os.DevNull {
		return &ModuleError{Dir: p.dir, Variant: p.Variant}
	}
	// The go command quotes what it cannot parse, so a link would show a part of any file.
	workspace, err := p.askGo(ctx, tool, "env", "GOWORK")
	if err != nil {
		return err
	}
	for _, file := range []string{module, strings.TrimSuffix(module, "mod") + "sum", workspace, workspace + ".sum"} {
		if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
			return &CompileError{Output: file + " is a link, which is not followed"}
		}
	}
	dir, err := p.askGo(ctx, tool, "list", "-find", "-f", "{{.Dir}}", cpuPackage)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if extension := filepath.Ext(name); !entry.Type().IsRegular() || extension != ".go" && extension != ".s" {
			continue
		}
		if files[filepath.Join("cpu", name)], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// askGo asks the go command about the user's module. The settings keep it from
// fetching or changing anything, and none of the module's code runs.
func (p *Package) askGo(ctx context.Context, tool string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, compileLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GONOPROXY=none", "GOFLAGS=-buildvcs=false", "GO111MODULE=on")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		cause, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		cause, _, _ = strings.Cut(cause, "; to add it")
		return "", &ModuleError{Dir: p.dir, Variant: p.Variant, Cause: strings.TrimPrefix(cause, "go: ")}
	}
	return strings.TrimSpace(string(out)), errors.Join(ctx.Err(), err)
}
