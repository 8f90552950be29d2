package source

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var buildFilesOfC = []string{"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile", "meson.build"}

var cLanguage = &language{
	name:       "C",
	extensions: []string{".c"},
	headers:    []string{".h", ".inc"},
	tools:      []string{"cc", "gcc", "clang"},
	trivial:    "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",
	locate:     locateC,

	outline:     outline.C,
	findsByName: true,
	buildFiles:  buildFilesOfC,
	imported:    included,
	layout:      layoutOfC,

	listers:  listers,
	counters: counters,
	accepted: "an integer f(int n) for a count, int *f(int n) for the columns of one board or NULL, " +
		"and char ***f(int n, int *boards, int **rows) for every board",
	dialects:   []string{"-std=gnu17", "-std=gnu2x"},
	hasPrelude: true,
	needsMain:  true,
	compile:    compileC,
}

func locateC(ctx context.Context, t *toolchain) error {
	t.openMP = &lazyTrial{}
	if runtime.GOOS != "darwin" || filepath.Dir(t.tool) != "/usr/bin" {
		return nil
	}
	// Apple's compilers are shims, which need more than the sandbox allows.
	tool, errTool := ask(ctx, nil, "/usr/bin/xcrun", "--find", filepath.Base(t.tool))
	kit, errKit := ask(ctx, nil, "/usr/bin/xcrun", "--sdk", "macosx", "--show-sdk-path")
	t.use(tool.line(0))
	t.env = []string{"SDKROOT=" + kit.line(0)}
	return cmp.Or(errTool, errKit)
}

// included also looks where a project's Makefile would point the compiler.
func included(u *unit, entryDir string) (paths []string) {
	for _, spelled := range u.Imports {
		name := strings.Trim(spelled, `"`)
		if name == spelled || path.IsAbs(name) {
			continue
		}
		for _, dir := range []string{path.Dir(u.name), path.Join(entryDir, "include"), "include"} {
			paths = append(paths, path.Join(dir, name))
		}
	}
	return paths
}

// layoutOfC takes in the folder "include" beside one that is named "src", unless it is only a link.
func layoutOfC(dir, _ string, _ outline.Outline) layout {
	info, err := os.Lstat(filepath.Join(dir, "..", "include"))
	if err != nil || !info.IsDir() || filepath.Base(dir) != "src" {
		return layout{}
	}
	return layout{up: 1, folders: []string{"src"}, headers: "include"}
}

// listsAsInC reports whether a function has the form that interview sites give solveNQueens in C.
func listsAsInC(f outline.Function) bool { return f.Params == 3 && strings.Contains(f.Result, "***") }

func compileC(ctx context.Context, j *job, a attempt) error {
	files, entry := j.copies(entryName + ".c")
	// GCC 14 and clang 16 made errors of what old textbooks teach. GCC heeds -fpermissive, and clang the rest.
	flags := []string{
		"-fpermissive", "-Wno-implicit-int", "-Wno-implicit-function-declaration",
		"-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-type",
	}
	if a.prelude {
		files[entry] = callee{}.render("c.tmpl", "prelude") + files[entry]
	}
	var driver string
	if a.mode == withDriver {
		c := callee{Name: a.function.Name}
		c.Result, j.build.Returns = resultInC(a.function)
		files[entry] += c.render("c.tmpl", "call")
		driver = c.render("c.tmpl", "driver")
	}
	return compileWithHeaders(ctx, j, a, cProgram{files: files, entry: entry, driver: driver, flags: flags})
}

// resultInC chooses the driver, whose build then checks the types.
func resultInC(f outline.Function) (string, Returns) {
	switch {
	case listsAsInC(f):
		return "boards", ReturnsBoards
	case strings.Contains(f.Result, "*"):
		return "board", ReturnsBoard
	}
	return "count", ReturnsCount
}

// A cProgram is what C and C++ each hand to their common build.
type cProgram struct {
	files  map[string]string
	entry  string
	driver string // the part of it that is compiled apart
	flags  []string
}

// spareMain gives way to the user's own.
const spareMain = "__attribute__((weak)) int main(void) { return 0; }\n"

func compileWithHeaders(ctx context.Context, j *job, a attempt, p cProgram) error {
	b := j.build
	args := slices.Concat([]string{j.tool, a.dialect, "-O2", "-w", "-Wfatal-errors", "-pthread"}, p.flags)
	if j.mentionsOpenMP() && j.hasOpenMP(ctx) {
		args = append(args, "-fopenmp")
	} else if j.imports("<omp.h>") {
		return &UnbuildableError{Cause: "it uses OpenMP, which " + j.tool + " cannot build here"}
	}
	args = append(args, "-idirafter", "queens_support", "-iquote", path.Join(j.entryDir(), "include"))
	args = append(args, "-iquote", "include", "-o", b.program())
	if a.mode != asProgram {
		support := "queens_support/" + driverName + j.extensions[0]
		p.files[support] = p.driver + spareMain
		args = append(args, b.copy(support))
	}
	for _, u := range j.units[1:] {
		if j.compilesApart(u) {
			args = append(args, b.copy(u.name))
		}
	}
	// The entry comes last, so that the other files' globals are set up before a driver in it starts.
	args = append(args, b.copy(p.entry), "-lm")
	if err := cmp.Or(addSpareHeaders(p.files), b.write(p.files)); err != nil {
		return err
	}
	return b.compile(ctx, step{args: args})
}

// compilesApart reports whether the compiler must be given a file, which is not so if another includes it.
func (j *job) compilesApart(u *unit) bool {
	return j.isSource(u.name) && !slices.ContainsFunc(j.units, func(other *unit) bool {
		return slices.Contains(included(other, j.entryDir()), u.name)
	})
}

// addSpareHeaders adds those that only some toolchains have.
func addSpareHeaders(files map[string]string) error {
	const folder = "drivers/headers"
	return fs.WalkDir(drivers, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := drivers.ReadFile(name)
		files["queens_support"+strings.TrimPrefix(name, folder)] = string(text)
		return err
	})
}

// mentionsOpenMP spares other programs the trial, and the loading of a library at each run.
func (s fileSet) mentionsOpenMP() bool {
	return s.imports("<omp.h>", `"omp.h"`) || slices.ContainsFunc(s.units, func(u *unit) bool {
		return slices.Contains(u.Uses, "omp") || slices.Contains(u.Uses, "_Pragma")
	})
}

// A lazyTrial is one that is made when a submission first needs it.
type lazyTrial struct {
	once   sync.Once
	passed bool
}

// hasOpenMP tries the compiler, since clang comes without the library.
func (j *job) hasOpenMP(ctx context.Context) bool {
	const text = "#include <omp.h>\n#include <stdio.h>\nint main(void) { if (omp_get_max_threads()) puts(\"ok\"); }"
	if j.openMP == nil {
		return true // this is the trial
	}
	j.openMP.once.Do(func() {
		hopeful := *j.toolchain
		hopeful.openMP = nil
		j.openMP.passed = hopeful.try(ctx, j.Sandbox, text) == nil
	})
	return j.openMP.passed
}
