// Package signature asks go/types which functions of a Go package can be called with the size of a board,
// and what they return.
package signature

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// Accepted says in words which signatures can be called.
const Accepted = "func([context.Context,] N) R or (R, error), where N is an integer type, and R is an integer type, " +
	"*big.Int, a board, a slice of boards or an iter.Seq of boards, and a board is a slice of columns or of row strings"

// Standard lists the packages of the standard library that an accepted signature can name.
var Standard = []string{"context", "iter", "math/big"}

// A Result is what a function returns.
type Result int

// The results.
const (
	Other Result = iota // none of those below
	Count
	Board
	Boards
	Characters // rows of bytes or runes, which may be one board or the columns of several
)

// A Signature is that of a function which takes a size.
type Signature struct {
	Result     Result
	Context    bool // a context comes before the size
	Error      bool // an error comes after the result
	IsSequence bool // the boards come from an iter.Seq
}

// A Package has been checked, but for the bodies of its functions.
type Package struct{ checked *types.Package }

// Check checks the package with an import path. Sources gives the texts of a package's files, or none for
// a package that is left unread. Errors are left to the build, and make a signature unacceptable.
func Check(importPath string, sources func(importPath string) []string) Package {
	l := &loader{sources: sources, positions: token.NewFileSet(), loaded: map[string]*types.Package{}}
	return Package{l.load(importPath)}
}

type loader struct {
	sources   func(string) []string
	positions *token.FileSet
	loaded    map[string]*types.Package
}

func (l *loader) Import(importPath string) (*types.Package, error) { return l.load(importPath), nil }

func (l *loader) load(importPath string) *types.Package {
	if known, ok := l.loaded[importPath]; ok {
		return known
	}
	empty := types.NewPackage(importPath, path.Base(importPath))
	empty.MarkComplete()
	l.loaded[importPath] = empty // this also ends a cycle of imports
	var files []*ast.File
	for _, text := range l.sources(importPath) {
		file, _ := parser.ParseFile(l.positions, "", text, parser.SkipObjectResolution) // it keeps what it could read
		files = append(files, file)
	}
	if len(files) > 0 {
		checker := types.Config{Importer: l, IgnoreFuncBodies: true, Error: func(error) {}}
		l.loaded[importPath], _ = checker.Check(importPath, l.positions, files, nil)
	}
	return l.loaded[importPath]
}

func (p Package) function(name string) *types.Signature {
	switch object := p.checked.Scope().Lookup(name).(type) {
	case *types.Func, *types.Var:
		function, _ := object.Type().Underlying().(*types.Signature)
		return function
	}
	return nil
}

// Describe spells the signature of a function. It is empty if the package has no such function.
func (p Package) Describe(name string) string {
	function := p.function(name)
	if function == nil {
		return ""
	}
	spelled := types.TypeString(function, func(other *types.Package) string {
		if other == p.checked {
			return ""
		}
		return other.Name()
	})
	return "func " + name + strings.ReplaceAll(strings.TrimPrefix(spelled, "func"), "invalid type", "…")
}

// Callable lists the functions whose signatures are accepted.
func (p Package) Callable() []string {
	return slices.DeleteFunc(p.checked.Scope().Names(), func(name string) bool {
		s, ok := p.Lookup(name)
		return !ok || s.Result == Other
	})
}

// Lookup returns the signature of a function, if that takes a size and returns one value, whatever its type.
func (p Package) Lookup(name string) (s Signature, ok bool) {
	function := p.function(name)
	if function == nil || function.Variadic() || function.TypeParams().Len() > 0 {
		return s, false
	}
	parameters, results := typesOf(function.Params()), typesOf(function.Results())
	if len(parameters) == 2 && isNamed(parameters[0], "context", "Context") {
		s.Context, parameters = true, parameters[1:]
	}
	if len(results) == 2 && types.Identical(results[1], types.Universe.Lookup("error").Type()) {
		s.Error, results = true, results[:1]
	}
	if len(parameters) != 1 || !isBasic(parameters[0], types.IsInteger) || len(results) != 1 {
		return s, false
	}
	s.Result = resultOf(results[0])
	if board := yieldedBy(results[0]); board != nil && isBoard(board) {
		s.Result, s.IsSequence = Boards, true
	}
	return s, true
}

func typesOf(tuple *types.Tuple) (all []types.Type) {
	for variable := range tuple.Variables() {
		all = append(all, variable.Type())
	}
	return all
}

func resultOf(t types.Type) Result {
	pointer, isPointer := types.Unalias(t).(*types.Pointer)
	item := itemOf(t)
	switch {
	case isBasic(t, types.IsInteger), isPointer && isNamed(pointer.Elem(), "math/big", "Int"):
		return Count
	case item == nil:
		return Other
	case isCharacters(item):
		return Characters
	case isBoard(t):
		return Board
	case isBoard(item):
		return Boards
	}
	return Other
}

func isBoard(t types.Type) bool {
	item := itemOf(t)
	return item != nil && (isBasic(item, types.IsInteger|types.IsString) || isCharacters(item))
}

func isCharacters(t types.Type) bool {
	basic, ok := itemOf(t).(*types.Basic)
	return ok && (basic.Name() == "byte" || basic.Name() == "rune")
}

// itemOf returns nil for what is no slice.
func itemOf(t types.Type) types.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return nil
}

// yieldedBy gives V for func(func(V) bool), and otherwise nil.
func yieldedBy(t types.Type) types.Type {
	sequence, ok := t.Underlying().(*types.Signature)
	if !ok || sequence.Params().Len() != 1 || sequence.Results().Len() != 0 {
		return nil
	}
	yield, ok := sequence.Params().At(0).Type().(*types.Signature)
	if !ok || yield.Params().Len() != 1 || yield.Results().Len() != 1 {
		return nil
	}
	return yield.Params().At(0).Type()
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func isNamed(t types.Type, importPath, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == importPath
}
