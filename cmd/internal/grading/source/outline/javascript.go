package outline

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// JavaScript outlines an ES module or a CommonJS file.
func JavaScript(text string) Outline {
	tree, err := js.Parse(parse.NewInputString(text), js.Options{})
	if err != nil {
		tree, err = js.Parse(parse.NewInputString(text), js.Options{Inline: true}) // CommonJS may return
	}
	if err != nil {
		return brokenJavaScript(text)
	}
	s := &script{}
	for _, statement := range tree.List {
		s.statement(statement)
	}
	visit(tree, s.noteImport)
	s.Runs = s.Runs || slices.ContainsFunc(s.Functions, func(f Function) bool {
		return slices.Contains(s.called, f.Name)
	})
	return s.Outline
}

// brokenJavaScript finds the imports, so that the files which they name are not taken for submissions.
func brokenJavaScript(text string) Outline {
	o := Outline{Broken: true}
	lexer, before := js.NewLexer(parse.NewInputString(text)), ""
	for {
		kind, data := lexer.Next()
		switch kind {
		case js.ErrorToken:
			return o
		case js.WhitespaceToken, js.OpenParenToken:
			continue
		case js.StringToken:
			if before == "require" || before == "from" || before == "import" {
				o.Imports = append(o.Imports, unquoted(data))
			}
		case js.ImportToken, js.ExportToken:
			o.IsModule = true
		}
		before = string(data)
	}
}

func unquoted(text []byte) string { return strings.Trim(string(text), `"'`) }

type script struct {
	Outline
	called []string // the functions that its assignments call
}

// A visitor is called for each node, and reports whether to go on to the nodes below it.
type visitor func(js.INode) bool

func (v visitor) Enter(node js.INode) js.IVisitor {
	if v(node) {
		return v
	}
	return nil
}

func (visitor) Exit(js.INode) {}

func visit(node js.INode, v visitor) { js.Walk(v, node) }

// nameOf gives a for a, and b for a.b.
func nameOf(node js.INode) string {
	switch node := node.(type) {
	case *js.Var:
		return string(node.Data)
	case *js.LiteralExpr:
		return unquoted(node.Data)
	case js.LiteralExpr:
		return unquoted(node.Data)
	case *js.DotExpr:
		return nameOf(node.Y)
	}
	return ""
}

func (s *script) noteImport(node js.INode) bool {
	switch node := node.(type) {
	case *js.ImportStmt:
		s.Imports = append(s.Imports, unquoted(node.Module))
	case *js.ExportStmt:
		if node.Module != nil {
			s.Imports = append(s.Imports, unquoted(node.Module))
		}
	case *js.CallExpr:
		if callee := nameOf(node.X); len(node.Args.List) > 0 && (callee == "require" || callee == "import") {
			s.Imports = append(s.Imports, nameOf(node.Args.List[0].Value))
		}
	}
	return true
}

func (s *script) statement(node js.INode) {
	switch node := node.(type) {
	case nil, *js.Comment, *js.EmptyStmt, *js.DirectivePrologueStmt:
	case *js.ImportStmt:
		s.IsModule = true
	case *js.ExportStmt:
		s.IsModule = true
		if node.Decl != nil {
			s.bind("", nil, node.Decl)
		}
	case *js.FuncDecl, *js.ClassDecl, *js.VarDecl:
		s.bind("", nil, node)
	case *js.ExprStmt:
		s.expression(node.Value)
	default:
		s.Runs = true
	}
}

func (s *script) expression(node js.IExpr) {
	switch node := node.(type) {
	case *js.BinaryExpr:
		if node.Op == js.EqToken {
			s.assignment(node.X, node.Y)
			return
		}
	case *js.CallExpr:
		callee := nameOf(node.X)
		s.HasTests = s.HasTests || callee == "describe" || callee == "test"
		if member, ok := node.X.(*js.DotExpr); ok && nameOf(member.X) == "Object" { // such as Object.freeze
			return
		}
	}
	s.Runs = true
}

func (s *script) assignment(target, value js.IExpr) {
	member, ok := target.(*js.DotExpr)
	switch {
	case !ok:
		s.bind(nameOf(target), nil, value)
	case nameOf(member) == "exports":
		s.bind("", nil, value)
	case nameOf(member.X) == "exports":
		s.bind(nameOf(member), nil, value)
	case nameOf(member.X) == "prototype":
		if class, ok := member.X.(*js.DotExpr); ok {
			s.bind(nameOf(member), []string{nameOf(class.X)}, value)
		}
	default:
		s.bind(nameOf(member), []string{nameOf(member.X)}, value)
	}
}

// bind notes the functions in a value that is given a name, or that is exported without one.
func (s *script) bind(name string, holders []string, value js.INode) {
	switch value := value.(type) {
	case *js.VarDecl:
		for _, binding := range value.List {
			if binding.Default != nil {
				s.bind(nameOf(binding.Binding), nil, binding.Default)
			}
		}
	case *js.FuncDecl:
		if name == "" && value.Name != nil {
			name = nameOf(value.Name)
		}
		s.function(name, holders, value.Params, &value.Body)
	case *js.ArrowFunc:
		s.function(name, holders, value.Params, &value.Body)
	case *js.MethodDecl:
		s.function(nameOf(value.Name.Literal), holders, value.Params, &value.Body)
	case *js.ClassDecl:
		if name == "" && value.Name != nil {
			name = nameOf(value.Name)
		}
		s.members(name, value)
	case *js.ObjectExpr:
		s.properties(name, value)
	default:
		s.otherValue(name, holders, value)
	}
}

func (s *script) members(class string, value *js.ClassDecl) {
	for _, element := range value.List {
		switch {
		case element.Method != nil:
			s.bind("", []string{class}, element.Method)
		case element.Init != nil:
			s.bind(nameOf(element.Name.Literal), []string{class}, element.Init)
		}
	}
}

func (s *script) properties(object string, value *js.ObjectExpr) {
	for _, property := range value.List {
		var name string
		if property.Name != nil {
			name = nameOf(property.Name.Literal)
		}
		if _, isShorthand := property.Value.(*js.Var); !isShorthand {
			s.bind(name, strings.Fields(object), property.Value)
		}
	}
}

// otherValue notes what an expression calls. Its result may be a function, as that of a wrapper is.
func (s *script) otherValue(name string, holders []string, value js.INode) {
	isImported := false
	visit(value, func(node js.INode) bool {
		switch node := node.(type) {
		case *js.FuncDecl, *js.ArrowFunc:
			return false
		case *js.CallExpr:
			s.called = append(s.called, nameOf(node.X))
			isImported = isImported || nameOf(node.X) == "require"
		}
		return true
	})
	_, isCall := value.(*js.CallExpr)
	_, isAlias := value.(*js.Var)
	isDefined := slices.ContainsFunc(s.Functions, func(f Function) bool { return f.Name == name })
	if name != "" && !isImported && !isDefined && (isCall || isAlias) {
		s.Functions = append(s.Functions, Function{Name: name, Holders: holders, Params: UnknownParams})
	}
}

func (s *script) function(name string, holders []string, parameters js.Params, body *js.BlockStmt) {
	f := Function{Name: name, Holders: holders, Params: min(1, len(parameters.List)), NoAnswer: true}
	for i, parameter := range parameters.List {
		if parameter.Default == nil {
			f.Params = i + 1
		}
	}
	visit(body, func(node js.INode) bool {
		switch node := node.(type) {
		case *js.FuncDecl, *js.ArrowFunc:
			return false
		case *js.ReturnStmt:
			f.NoAnswer = f.NoAnswer && node.Value == nil
		case *js.YieldExpr:
			f.NoAnswer = false
		}
		return true
	})
	if name != "" {
		s.Functions = append(s.Functions, f)
	}
}
