package gen

import (
	"fmt"
	"go/ast"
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

// checkNeighbours returns the reason, if any, that the files would not build beside the
// others of the folder, on this system or another.
func checkNeighbours(dir string, s Spec, files []file, others map[string][]byte) error {
	if len(others) == 0 {
		return nil
	}
	positions := token.NewFileSet()
	needs, err := needsOf(positions, files)
	if err != nil {
		return err
	}
	neighbours := parseNeighbours(positions, dir, others)
	for _, f := range namingThePackage(neighbours) {
		if f.pkg != s.Package {
			const otherPackage = "%q is in package %s, not %s: generate package %[2]s, or write to another folder"
			return fmt.Errorf(otherPackage, f.path, f.pkg, s.Package)
		}
	}
	for _, f := range neighbours {
		if f.Name.Name != s.Package {
			continue
		}
		if at, conflict := needs.conflictWith(f, s.Variant); conflict != "" {
			return fmt.Errorf("%v %s", positions.Position(at), conflict)
		}
	}
	return nil
}

// packageNeeds is what generated files need of the package that they are in.
type packageNeeds struct {
	solver, test names
	assembly     bool
}

func needsOf(positions *token.FileSet, files []file) (packageNeeds, error) {
	needs := packageNeeds{solver: newNames(), test: newNames()}
	for _, f := range files {
		if !f.isGo() {
			needs.assembly = true
			continue
		}
		parsed, err := parser.ParseFile(positions, f.name, f.text, parser.SkipObjectResolution)
		if err != nil {
			return needs, err
		}
		if strings.HasSuffix(f.name, "_test.go") {
			needs.test.add(parsed)
		} else {
			needs.solver.add(parsed)
		}
	}
	return needs, nil
}

// conflictWith finds what keeps a file of the package from building beside the variant, and says what to do.
func (needs packageNeeds) conflictWith(f neighbour, variant string) (at token.Pos, conflict string) {
	theirs := newNames()
	theirs.add(f.File)
	remedy := "rename it, or write to another folder"
	if ast.IsGenerated(f.File) && !mayBeACopy(f.path) {
		remedy = "delete that generated file, or write to another folder"
	}
	if at, clash := needs.solver.clash(theirs, "the "+variant+" variant"); clash != "" {
		return at, clash + ": " + remedy
	}
	if at, clash := needs.test.clash(theirs, "the generated test"); clash != "" {
		return at, clash + ": leave out the test, " + remedy
	}
	if at, usesCgo := theirs.imported["C"]; usesCgo && needs.assembly {
		return at, "uses cgo, which rules out the assembly of the " + variant + " variant: write to another folder"
	}
	return token.NoPos, ""
}

// mayBeACopy reports whether a file has the prefix of generated ones, but a name that no release wrote.
func mayBeACopy(file string) bool {
	name, prefixed := strings.CutPrefix(filepath.Base(file), filePrefix)
	for _, released := range releasedFiles {
		if slices.Contains(released, name) {
			return false
		}
	}
	return prefixed
}

// clash finds a name of theirs that cannot be in one package with n.
func (n names) clash(theirs names, who string) (at token.Pos, what string) {
	for _, name := range slices.Sorted(maps.Keys(theirs.declared)) {
		if n.declared[name].IsValid() || n.imported[name].IsValid() || n.builtins[name] {
			return theirs.declared[name], fmt.Sprintf("declares %s, a name that %s needs", name, who)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(theirs.imported)) {
		if n.declared[name].IsValid() {
			return theirs.imported[name], fmt.Sprintf("imports %s, a name that %s declares", name, who)
		}
	}
	return token.NoPos, ""
}
