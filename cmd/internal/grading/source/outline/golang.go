package outline

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// missingClause stands before an interview answer that has no package clause.
const missingClause = "package main; "

// Go outlines a file of Go, which may lack its package clause. It uses the names that it does not declare.
func Go(text string) (o Outline) {
	positions := token.NewFileSet()
	hasClause := startsWithPackage(text)
	if !hasClause {
		text = missingClause + text
	}
	file, err := parser.ParseFile(positions, "", text, parser.SkipObjectResolution)
	o.Broken = err != nil
	if hasClause && file.Name.Name != "" {
		o.Package, o.PackageEnd = file.Name.Name, positions.PositionFor(file.Name.End(), false).Offset
	}
	for _, spec := range file.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			o.Imports = append(o.Imports, path)
		}
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		switch {
		case !ok:
		case function.Recv != nil:
			o.Declares = append(o.Declares, function.Name.Name)
		default:
			o.Functions = append(o.Functions, goFunction(function))
		}
	}
	_, o.Runs = o.Main()
	o.resolve(positions, file)
	return o
}

func startsWithPackage(text string) bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	_, first, _ := s.Scan()
	return first == token.PACKAGE
}

func goFunction(declaration *ast.FuncDecl) Function {
	parameters, results := declaration.Type.Params, declaration.Type.Results
	f := Function{Name: declaration.Name.Name, Static: true, Params: parameters.NumFields()}
	f.Signature = "func " + f.Name + strings.TrimPrefix(types.ExprString(declaration.Type), "func")
	if f.Params > 0 && types.ExprString(parameters.List[0].Type) == "context.Context" {
		f.Params--
	}
	f.NoAnswer = results.NumFields() == 0 || types.ExprString(results.List[0].Type) == "bool"
	return f
}

// resolve asks the type checker what the file defines, and which names it leaves to other files.
func (o *Outline) resolve(positions *token.FileSet, file *ast.File) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	checker := types.Config{Error: func(error) {}} // a file by itself has errors, and imports nothing
	checked, _ := checker.Check("", positions, []*ast.File{file}, info)
	o.Defines = checked.Scope().Names()
	for _, name := range o.Defines {
		if _, isVariable := checked.Scope().Lookup(name).(*types.Var); isVariable {
			o.Functions = append(o.Functions, Function{Name: name, Static: true, Params: UnknownParams})
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			qualifier, _ := node.X.(*ast.Ident)
			_, isImported := info.Uses[qualifier].(*types.PkgName)
			return !isImported
		case *ast.Ident:
			if _, isDefined := info.Defs[node]; !isDefined && info.Uses[node] == nil {
				o.Uses = append(o.Uses, node.Name)
			}
		}
		return true
	})
	o.Uses, o.Declares = sortedSet(o.Uses), sortedSet(append(o.Declares, o.Defines...))
}
