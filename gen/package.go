package gen

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/version"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// FolderPackage returns the package of the Go files in dir, or "" if it has none.
// Files that builds ignore do not count, and generated ones only if there are no others.
func FolderPackage(dir string) (string, error) {
	texts, err := readFolder(dir)
	all := parseNeighbours(token.NewFileSet(), dir, texts)
	own := slices.DeleteFunc(slices.Clone(all), func(f neighbour) bool {
		return strings.HasPrefix(filepath.Base(f.path), filePrefix) && ast.IsGenerated(f.File)
	})
	if files := append(namingThePackage(own), namingThePackage(all)...); len(files) > 0 {
		return files[0].pkg, err
	}
	return "", err
}

// A neighbour is a Go file of the folder that is written to.
type neighbour struct {
	*ast.File
	path   string
	pkg    string // that it belongs to, or tests from outside
	builds bool   // on this machine, with no tags
	tagged bool   // it has a build constraint
}

// parseNeighbours leaves out the files that are never built with generated code, such
// as a generator that lives in the folder of another package, under the tag ignore.
func parseNeighbours(positions *token.FileSet, dir string, texts map[string][]byte) (all []neighbour) {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		f := neighbour{path: filepath.Join(dir, name)}
		// A file with a syntax error still has the names that could be read.
		f.File, _ = parser.ParseFile(positions, f.path, texts[name], parser.ParseComments|parser.SkipObjectResolution)
		f.pkg = f.Name.Name
		if strings.HasSuffix(name, "_test.go") {
			f.pkg = strings.TrimSuffix(f.pkg, "_test")
		}
		f.builds, _ = build.Default.MatchFile(dir, name) // one that cannot be read does not build
		line := constraintOf(f.File)
		f.tagged = line != ""
		if path.Ext(name) == ".go" && f.pkg != "" && mayBuild(line) {
			all = append(all, f)
		}
	}
	return all
}

func constraintOf(f *ast.File) string {
	for _, group := range f.Comments {
		for _, c := range group.List {
			if c.Pos() < f.Package && (constraint.IsGoBuild(c.Text) || constraint.IsPlusBuild(c.Text)) {
				return c.Text
			}
		}
	}
	return ""
}

// mayBuild reports whether a build constraint holds on some system, with some tags, for
// a Go that builds generated code. The tag ignore is never set.
func mayBuild(line string) bool {
	expr, err := constraint.Parse(line)
	if err != nil {
		return true // there is none, or the go command will say what is wrong with it
	}
	return canBe(expr, true)
}

// canBe reports whether some choice of tags gives a constraint the wanted value. It takes each mention of a tag alone.
func canBe(x constraint.Expr, want bool) bool {
	switch x := x.(type) {
	case *constraint.NotExpr:
		return canBe(x.X, !want)
	case *constraint.AndExpr:
		if want {
			return canBe(x.X, true) && canBe(x.Y, true)
		}
		return canBe(x.X, false) || canBe(x.Y, false)
	case *constraint.OrExpr:
		if want {
			return canBe(x.X, true) || canBe(x.Y, true)
		}
		return canBe(x.X, false) && canBe(x.Y, false)
	}
	switch tag := x.String(); {
	case tag == "ignore":
		return !want
	case version.IsValid(tag) && version.Compare(tag, language) <= 0:
		return want
	}
	return true
}

// namingThePackage returns the files that say which package a folder holds. One that needs
// a tag may be of another, such as tools, so it decides only if all are like it.
func namingThePackage(files []neighbour) []neighbour {
	usual := slices.DeleteFunc(slices.Clone(files), func(f neighbour) bool { return f.tagged && !f.builds })
	if len(usual) == 0 && len(files) > 0 {
		return files[:1]
	}
	return usual
}
