package source

import (
	"cmp"
	"context"
	"go/build"
	"os"
	"path/filepath"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// A candidate is a submission, with what decides whether it gets a row.
type candidate struct {
	Submission
	language *language // nil for a generated package, and for what cannot be built
	outline  outline.Outline
	dir      string   // absolute, with no links
	names    []string // the paths of the files that it names
	isTest   bool

	// group is the folder of the Go package, the crate or the project whose files make one submission, or "".
	group string
}

// isSolver reports whether it can be judged with no function named.
func (f *candidate) isSolver() bool {
	if f.language == nil {
		return f.Package != nil
	}
	return !f.isTest && !f.owned && (f.outline.Runs || f.language.solverFunction(f.outline) != "")
}

func (f *candidate) isNamedBy(other *candidate) bool {
	return slices.Contains(other.names, filepath.Clean(f.Path))
}

// needs reports whether f names the other file, or imports its Go package.
func (f *candidate) needs(other *candidate) bool {
	return other.isNamedBy(f) || slices.Contains(f.module.folders(f.outline.Imports), other.dir)
}

// isInPackageOf reports whether the other file imports the Python package that f is in.
func (f *candidate) isInPackageOf(other *candidate) bool {
	return slices.Contains(other.names, filepath.Join(filepath.Dir(f.Path), "__init__.py"))
}

func (f *candidate) sharesGroup(other *candidate) bool {
	return f.group != "" && f.group == other.group
}

// chooseRows leaves out the files that only serve others, or with funcs, gives a row to each of those functions.
func chooseRows(ctx context.Context, box *sandbox.Sandbox, all []Submission, funcs []string) (rows []Submission) {
	files := describe(ctx, box, all)
	kept := withoutHelpers(files)
	if len(funcs) > 0 {
		return rowsOfFunctions(files, kept, funcs)
	}
	for _, f := range kept {
		rows = append(rows, f.Submission)
	}
	return rows
}

func describe(ctx context.Context, box *sandbox.Sandbox, all []Submission) (files []*candidate) {
	var scripts []string
	for _, s := range all {
		if s.isBuilt() && languageOf(s.Path) == python {
			raw, _ := readPlain(s.Path) // it is read again below
			scripts = append(scripts, python.decoded(raw))
		}
	}
	if len(scripts) > 0 {
		outlinePython(ctx, python, box, scripts) // one process is enough for a whole class
	}
	isPackage := map[string]bool{}
	for _, s := range all {
		f := &candidate{Submission: s}
		files = append(files, f)
		switch {
		case s.Package != nil:
			f.dir, _ = realPath(s.Package.Dir) // it has just been read
			f.group = f.dir
		case s.isBuilt():
			f.read(ctx, box)
			f.findGroup(ctx, isPackage)
		}
	}
	return files
}

func (f *candidate) read(ctx context.Context, box *sandbox.Sandbox) {
	l := languageOf(f.Path)
	gathered, err := l.gather(ctx, box, f.Path, f.bound)
	if err != nil {
		f.Skipped = unreadable(err)
		return
	}
	f.language, f.outline = l, gathered.entry().Outline
	f.isTest = (f.InFolder || isGoTest(f.Path)) && isUnitTest(gathered.entry())
	f.dir, _ = realPath(filepath.Dir(f.Path)) // it has just been read
	for _, u := range gathered.units[1:] {
		f.names = append(f.names, filepath.Join(gathered.top(f.Path), u.name))
	}
}

// findGroup keeps what it learns of each folder of Go files in isPackage.
func (f *candidate) findGroup(ctx context.Context, isPackage map[string]bool) {
	if f.module.root != "" {
		if _, known := isPackage[f.dir]; !known {
			isPackage[f.dir] = isGoPackage(ctx, f.dir)
		}
		if isPackage[f.dir] {
			f.group = f.dir
		} else {
			f.project = project{}
		}
	} else if f.project.file == cargoFile || f.project.root != "" && f.isOneStudents() {
		f.group = f.project.root
	}
	if !f.project.isBuiltByItsTool() {
		f.Beside = f.names
	}
}

// isOneStudents reports whether its build file is not merely the teacher's, in the folder of a class.
func (f *candidate) isOneStudents() bool {
	isInFolderOfClass := f.project.chosen && f.dir == f.project.root
	return isWithin(f.project.root, f.bound) && !isInFolderOfClass
}

// isGoPackage reports whether the Go files of a folder can be one package. A class's files define the same names.
func isGoPackage(ctx context.Context, dir string) bool {
	entries, _ := os.ReadDir(dir) // the build reports it
	defined, packages := map[string]bool{}, map[string]bool{}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !golang.isSource(entry.Name()) || !isInGoBuild(dir, entry.Name()) {
			continue
		}
		raw, _ := readPlain(filepath.Join(dir, entry.Name()))
		o := golang.outlineOf(ctx, nil, golang.decoded(raw))
		if o.Package == "" || slices.ContainsFunc(o.Defines, func(name string) bool { return defined[name] }) {
			return false
		}
		mark(defined, o.Defines)
		packages[o.Package] = true
	}
	return len(packages) == 1
}

func isInGoBuild(dir, name string) bool {
	matches, _ := build.Default.MatchFile(dir, name) // what cannot be read is not built
	return matches && !isGoTest(name)
}

// withoutHelpers keeps the solvers, and of the other files, those that have nothing to do with one that is kept.
func withoutHelpers(files []*candidate) []*candidate {
	solvers := where(files, (*candidate).isSolver)
	others := where(files, func(f *candidate) bool {
		return f.language != nil && !f.isSolver() && !f.isTest && !f.owned
	})
	// One that names more files comes before them, and in a group, one that has a function to name.
	slices.SortStableFunc(others, func(a, b *candidate) int { return b.rank() - a.rank() })
	kept, needed := solvers, packagesNeededBy(solvers, files)
	for _, f := range others {
		isPart := func(k *candidate) bool { return f.isNamedBy(k) || f.sharesGroup(k) || f.isInPackageOf(k) }
		onlyImports := !f.outline.Broken && slices.ContainsFunc(solvers, f.needs)
		addsNothing := f.project.file == goFile && f.rank() == 0 && slices.ContainsFunc(kept, f.sharesProject)
		if !slices.ContainsFunc(kept, isPart) && !onlyImports && !needed[f.group] && !addsNothing {
			kept = append(kept, f)
		}
	}
	return where(files, func(f *candidate) bool {
		switch {
		case f.isTest:
			return !slices.ContainsFunc(files, f.tests)
		case !f.isBuilt():
			return !slices.ContainsFunc(kept, f.isNamedBy)
		}
		return slices.Contains(kept, f)
	})
}

func (f *candidate) rank() int {
	if f.group != "" {
		return len(nameable(f.outline))
	}
	return len(f.names)
}

func (f *candidate) sharesProject(other *candidate) bool {
	return f.project.root == cmp.Or(other.project.root, other.module.root)
}

func (f *candidate) tests(other *candidate) bool {
	isSubject := other.isBuilt() && !other.isTest
	isBeside := isTestOf(f.Path, other.Path) || f.dir == other.dir
	return isSubject && (isBeside || f.needs(other) || f.project.root != "" && f.sharesProject(other))
}

// packagesNeededBy gives the folders of the Go packages that the solvers import, directly or not.
func packagesNeededBy(solvers, files []*candidate) map[string]bool {
	needed := map[string]bool{}
	var waiting []string
	for _, f := range solvers {
		waiting = append(waiting, f.group)
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		dir := waiting[0]
		if dir == "" || needed[dir] {
			continue
		}
		needed[dir] = true
		for _, f := range files {
			if f.group == dir && !f.isTest {
				waiting = append(waiting, f.module.folders(f.outline.Imports)...)
			}
		}
	}
	return needed
}

func where(files []*candidate, holds func(*candidate) bool) []*candidate {
	return slices.DeleteFunc(slices.Clone(files), func(f *candidate) bool { return !holds(f) })
}
