package gen

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// names are those that Go files bring into their package.
type names struct {
	declared map[string]token.Pos // at the top level
	imported map[string]token.Pos
	builtins map[string]bool // such as min and len, that they use
}

func newNames() names {
	return names{map[string]token.Pos{}, map[string]token.Pos{}, map[string]bool{}}
}

func (n names) add(f *ast.File) {
	for _, spec := range f.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		n.imported[name] = spec.Pos()
	}
	for _, declaration := range f.Decls {
		for _, name := range declaredBy(declaration) {
			if name.Name != "_" && name.Name != "init" {
				n.declared[name.Name] = name.Pos()
			}
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr: // what follows the dot is no builtin
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			n.builtins[node.Name] = types.Universe.Lookup(node.Name) != nil
		}
		return true
	}
	ast.Inspect(f, visit)
}

func declaredBy(declaration ast.Decl) (declared []*ast.Ident) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			return []*ast.Ident{d.Name}
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				declared = append(declared, spec.Name)
			case *ast.ValueSpec:
				declared = append(declared, spec.Names...)
			}
		}
	}
	return declared
}

// fits returns the reason, if any, that the files would not build beside the
// others of the folder.
func fits(dir string, s Spec, files []file, others map[string][]byte) error {
	positions, ours, assembly := token.NewFileSet(), newNames(), false
	for _, f := range files {
		if assembly = assembly || !f.isGo(); f.isGo() && len(others) > 0 {
			parsed, err := parser.ParseFile(positions, f.name, f.text, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			ours.add(parsed)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		// A file with a syntax error still has the names that could be read.
		parsed, _ := parser.ParseFile(positions, filepath.Join(dir, name), others[name], parser.ParseComments|parser.SkipObjectResolution)
		if path.Ext(name) != ".go" || parsed.Name.Name == "" || ignored(parsed) {
			continue
		}
		if theirs := parsed.Name.Name; theirs != s.Package {
			if strings.HasSuffix(name, "_test.go") {
				theirs = strings.TrimSuffix(theirs, "_test")
			}
			if builds, _ := build.Default.MatchFile(dir, name); builds && theirs != s.Package {
				return fmt.Errorf("%q is in package %s, not %s: generate package %[2]s, or write to another folder", filepath.Join(dir, name), theirs, s.Package)
			}
			continue
		}
		theirs := newNames()
		theirs.add(parsed)
		wayOut := "rename it, or write to another folder"
		if ast.IsGenerated(parsed) {
			wayOut = "delete that generated file, or write to another folder"
		}
		if at, clash := ours.clash(theirs, s.Variant); clash != "" {
			return fmt.Errorf("%v %s: %s", positions.Position(at), clash, wayOut)
		}
		if at, cgo := theirs.imported["C"]; cgo && assembly {
			return fmt.Errorf("%v uses cgo, which rules out the assembly of the %s variant: write to another folder", positions.Position(at), s.Variant)
		}
	}
	return nil
}

// clash finds a name of theirs that cannot be in one package with n.
func (n names) clash(theirs names, variant string) (at token.Pos, what string) {
	for _, name := range slices.Sorted(maps.Keys(theirs.declared)) {
		if n.declared[name].IsValid() || n.imported[name].IsValid() || n.builtins[name] {
			return theirs.declared[name], fmt.Sprintf("declares %s, a name that the %s variant needs", name, variant)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(theirs.imported)) {
		if n.declared[name].IsValid() {
			return theirs.imported[name], fmt.Sprintf("imports %s, a name that the %s variant declares", name, variant)
		}
	}
	return token.NoPos, ""
}

// ignored reports whether a file is built only under the tag ignore, as a
// generator that lives in the folder of another package is.
func ignored(f *ast.File) bool {
	for _, group := range f.Comments {
		for _, comment := range group.List {
			if comment.Pos() < f.Package && constraint.IsGoBuild(comment.Text) {
				expr, err := constraint.Parse(comment.Text)
				return err == nil && strings.Contains(comment.Text, "ignore") && !expr.Eval(func(tag string) bool { return tag != "ignore" })
			}
		}
	}
	return false
}
