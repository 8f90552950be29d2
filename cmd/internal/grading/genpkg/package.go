// Package genpkg reads a package that queensgen wrote, and puts it behind [solvers.Solver].
//
// The package is somebody's code, so it is never linked into this program. [Package.Module] gives
// the files of a program that calls it, for another package to build and to run in a sandbox.
package genpkg

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/gen/header"
)

// A Package is a solver that queensgen wrote: one Go file, or several in a folder.
type Package struct {
	Path    string // the file or the folder by which it was found
	Dir     string
	Variant string
	Sizes   []int // rising; each has a function such as Count12
	Lists   bool  // each also has one such as Solutions12

	// Constrained says that each also has a type such as Problem12, for placed queens and blocked squares.
	Constrained bool

	// General names the entry that takes any of the sizes: SearchQueens, Search or NewPlan.
	General string

	NeedsCPU bool // it imports [CPUPackage]

	name  string // in its package clause
	files []file
}

// CPUPackage is all that generated code imports besides the standard library.
const CPUPackage = "golang.org/x/sys/cpu"

const (
	filePrefix  = "queens_" // starts the name of each file that queensgen writes
	maxFileSize = 16 << 20
)

var (
	generalEntries = []string{"SearchQueens", "Search", "NewPlan"}
	entryName      = regexp.MustCompile(`^(?:(?:Count|Solutions|Problem)\d+|SearchQueens)$`)
)

// A file is a Go or assembly file that has been read.
type file struct {
	name    string
	text    []byte
	variant string    // empty unless queensgen wrote it
	sizes   []int     // of its Count functions
	syntax  *ast.File // nil unless it starts with a package clause; past a syntax error it is incomplete
}

// Find returns the package that a file belongs to, or that a folder holds. It
// returns nil if queensgen did not write the file, or any in the folder.
func Find(path string) (*Package, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	p := &Package{Path: path, Dir: path}
	if !info.IsDir() {
		f, err := readFile(path)
		if err != nil || f.variant == "" {
			return nil, err
		}
		p.Dir, p.Variant = filepath.Dir(path), f.variant
		if !strings.HasPrefix(f.name, filePrefix) { // a renamed file has no known companions
			p.add(f)
			return p, nil
		}
	}
	if err := p.addFolder(); err != nil || p.name == "" {
		return nil, err
	}
	return p, nil
}

// addFolder adds the files of the package's variant, or else of the first variant that it meets.
func (p *Package) addFolder() error {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || !strings.HasPrefix(name, filePrefix) || isTest(name) {
			continue
		}
		f, err := readFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		if f.variant != "" && (p.Variant == "" || p.Variant == f.variant) {
			p.add(f)
		}
	}
	return nil
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func (p *Package) add(f file) {
	p.Variant = f.variant
	p.files = append(p.files, f)
	if f.syntax == nil {
		return
	}
	p.name = f.syntax.Name.Name
	p.Sizes = append(p.Sizes, f.sizes...)
	slices.Sort(p.Sizes)
	for _, name := range f.declared() {
		isEntry := entryName.MatchString(name)
		p.Lists = p.Lists || isEntry && strings.HasPrefix(name, "Solutions")
		p.Constrained = p.Constrained || isEntry && strings.HasPrefix(name, "Problem")
		if slices.Contains(generalEntries, name) {
			p.General = name
		}
	}
	for _, imported := range f.syntax.Imports {
		p.NeedsCPU = p.NeedsCPU || imported.Path.Value == strconv.Quote(CPUPackage)
	}
}

// MainFile returns the path of one of the package's files, which is the same by whichever path it was found.
func (p *Package) MainFile() string { return filepath.Join(p.Dir, p.files[0].name) }

// UsesSymmetry reports whether the package counts an open board from a fraction of its
// solutions. All do, but for a sweep from before there were types such as Problem12.
func (p *Package) UsesSymmetry() bool { return p.Variant != "sweep" || p.Constrained }

// Owns reports whether a file needs no verdict beside that of the package: it is a part of the
// package, or its test, or code in the same Go package that is no solver by itself.
func (p *Package) Owns(path string) bool {
	if filepath.Dir(path) != filepath.Clean(p.Dir) {
		return false
	}
	if slices.ContainsFunc(p.files, func(f file) bool { return f.name == filepath.Base(path) }) {
		return true
	}
	f, err := readFile(path)
	switch {
	case err != nil || f.syntax == nil:
		return false
	case strings.TrimSuffix(f.syntax.Name.Name, "_test") != p.name:
		return false
	case isTest(f.name):
		return true
	case f.variant != "":
		return false
	}
	isCallable := func(name string) bool { return name == "main" || strings.HasSuffix(name, "NQueens") }
	return !slices.ContainsFunc(f.declared(), isCallable) || f.usesEntry()
}

// readFile leaves unread what cannot be a part of a Go package.
func readFile(path string) (f file, err error) {
	f.name = filepath.Base(path)
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".go" && extension != ".s" {
		return f, nil
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return f, err
	}
	f.text, err = os.ReadFile(path)
	if err != nil {
		return f, err
	}
	if extension == ".go" {
		// A syntax error is for the build to report.
		syntax, _ := parser.ParseFile(token.NewFileSet(), path, f.text, parser.SkipObjectResolution)
		if !syntax.Package.IsValid() {
			return f, nil
		}
		f.syntax = syntax
	}
	f.variant, f.sizes = header.Read(f.text)
	return f, nil
}

// declared returns the names of the functions and the types at the top level of a Go file.
func (f file) declared() (names []string) {
	for _, declaration := range f.syntax.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			if declaration.Recv == nil {
				names = append(names, declaration.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				if named, ok := spec.(*ast.TypeSpec); ok {
					names = append(names, named.Name.Name)
				}
			}
		}
	}
	return names
}

// usesEntry reports whether a Go file refers to a generated name, such as Count12.
func (f file) usesEntry() bool {
	for node := range ast.Preorder(f.syntax) {
		if name, ok := node.(*ast.Ident); ok && entryName.MatchString(name.Name) {
			return true
		}
	}
	return false
}
