package outline

import (
	"slices"
	"strings"
)

// C outlines a file of C or C++. Its imports are what it includes, in quotes or angle brackets.
func C(text string) Outline { return cFamily.outline(text) }

// Java outlines a file of Java.
func Java(text string) Outline { return java.outline(text) }

// Rust outlines a file of Rust. Its imports are the modules that it declares without a body.
func Rust(text string) Outline { return rust.outline(text) }

// A reader walks through the declarations of a file, and steps over the bodies of its functions.
type reader struct {
	Outline
	syntax syntax
	text   string
	rest   phrase
}

// A scope is the class, namespace or module that a declaration stands in.
type scope struct {
	holders []string
	isClass bool
	depth   int
}

// deepestScope keeps a file of nothing but openings from exhausting the stack.
const deepestScope = 100

func (s syntax) outline(text string) Outline {
	r := &reader{syntax: s, text: text}
	for _, l := range s.lex(text) {
		if l.kind == directive {
			r.directive(l.text)
			continue
		}
		if l.kind == word {
			r.Uses = append(r.Uses, l.text)
		}
		r.rest = append(r.rest, l)
	}
	if s == java {
		r.Uses = append(r.Uses, r.rest.qualifiedNames()...)
	}
	for len(r.rest) > 0 { // a stray closing brace ends a scope early
		r.declarations(scope{})
	}
	_, r.Runs = r.Main()
	r.Uses, r.Declares = sortedSet(r.Uses), sortedSet(append(r.Declares, r.Defines...))
	return r.Outline
}

func (r *reader) directive(line string) {
	p := phrase(cFamily.lex(line[len("#"):]))
	switch {
	case p.at(0) == "include" && p.at(1) == "<":
		name, _, _ := strings.Cut(line[len("#")+p[1].offset:], ">")
		r.Imports = append(r.Imports, name+">")
	case p.at(0) == "include" && len(p) > 1:
		r.Imports = append(r.Imports, p.at(1))
	default:
		for _, l := range p {
			r.Uses = append(r.Uses, l.text)
		}
	}
}

// declarations reads up to the brace that closes the scope.
func (r *reader) declarations(in scope) {
	var withParameters phrase // old C declares the parameters' types between this and the body
	for len(r.rest) > 0 {
		length := r.rest.indexOutside("{", "}", ";")
		if length < 0 {
			r.rest = nil
			return
		}
		head, closer := r.rest[:length].withoutAnnotations(), r.rest[length]
		r.rest = r.rest[length+1:]
		switch {
		case closer.text == "}":
			return
		case closer.text == ";":
			r.statement(head, closer)
			if head.has("(") {
				withParameters = head
			}
		case len(head) == 0 && r.syntax == cFamily:
			r.block(withParameters, closer, in)
		default:
			r.block(head, closer, in)
		}
	}
}

func (r *reader) statement(head phrase, semicolon lexeme) {
	switch {
	case r.syntax == rust && head.at(len(head)-2) == "mod":
		r.Imports = append(r.Imports, head.at(len(head)-1))
	case r.syntax == rust && head.has("struct"):
		r.Declares = append(r.Declares, head.after("struct"))
	case r.syntax == java && head.at(0) == "package":
		r.Package, r.PackageEnd = head[1:].joined(), semicolon.end()
	case r.syntax == java && head.at(0) == "import":
		name := strings.TrimPrefix(head[1:].joined(), "static")
		r.Imports = append(r.Imports, name)
		if strings.HasPrefix(name, "java") {
			r.Declares = append(r.Declares, head.at(len(head)-1))
		}
	}
}

// block reads what follows an opening brace, up to the one that closes it.
func (r *reader) block(head phrase, brace lexeme, in scope) {
	if name := r.functionName(head); name >= 0 {
		r.function(head, name, brace, in)
	} else if inner, ok := r.scopeOf(head, in); ok && in.depth < deepestScope {
		r.declarations(inner)
		return
	} else if at := head.indexOutside("="); at > 0 && head.at(at+1) == "[" { // a lambda of C++
		r.Functions = append(r.Functions, Function{Name: head.at(at - 1), Holders: in.holders, Params: UnknownParams})
	}
	r.skipBlock()
}

func (r *reader) skipBlock() {
	for depth := 1; depth > 0 && len(r.rest) > 0; r.rest = r.rest[1:] {
		switch r.rest[0].text {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
}

// functionName returns where the name stands in the head of a function, or -1 for the head of something else.
func (r *reader) functionName(head phrase) int {
	if r.syntax == rust {
		at := head.indexOutside("fn")
		if at < 0 || head.at(at+1) == "(" || !head[at:].has("(") {
			return -1
		}
		return at + 1
	}
	open := head.indexOutside("(", "=")
	if open < 1 || head.at(open) == "=" || head[open-1].kind != word {
		return -1
	}
	if r.syntax == java && head[:open-1].has("record") {
		return -1
	}
	return open - 1
}

func (r *reader) function(head phrase, name int, brace lexeme, in scope) {
	parameters, after := head[name:].parenthesised()
	result, holders := head[:name], slices.Clip(in.holders)
	qualified := result.at(len(result)-1) == "::"
	if qualified {
		holders = append(holders, result.at(len(result)-2))
	}
	f := Function{
		Name:      head.at(name),
		Holders:   holders,
		Static:    !qualified && (!in.isClass || result.has("static")),
		Private:   result.has("private"),
		Signature: strings.Join(strings.Fields(r.text[head[0].offset:head[len(head)-1].end()]), " "),
		Result:    result.joined(),
		Body:      brace.end(),
	}
	if r.syntax == rust {
		f.Static = len(parameters) == 0 || !parameters[0].has("self")
		f.NoAnswer = !after.has("->") || after.after("->") == "bool"
		if !f.Static {
			parameters = parameters[1:]
		}
	} else {
		f.NoAnswer = result.has("void", "bool", "boolean") && !result.has("*", "[", "<")
	}
	for _, parameter := range parameters {
		if !parameter.has("=") && parameter.joined() != "void" {
			f.Params++
		}
	}
	if len(parameters) > 0 {
		f.Params, f.Pointers = max(f.Params, 1), parameters[0].has("*", "[")
	}
	if len(parameters) == 1 && parameters[0].joined() == "void" {
		f.Params = 0
	}
	r.Functions = append(r.Functions, f)
	switch {
	case r.syntax != cFamily:
	case in.isClass:
		r.Declares = append(r.Declares, f.Name)
	default:
		r.Defines = append(r.Defines, f.Name)
	}
}

// scopeOf returns the scope that a head opens, if it opens one.
func (r *reader) scopeOf(head phrase, in scope) (scope, bool) {
	inner := scope{holders: slices.Clip(in.holders), depth: in.depth + 1}
	if head.at(0) == "extern" {
		return inner, true
	}
	at := head.indexOutside("class", "struct", "interface", "enum", "record", "impl", "namespace", "mod", "=")
	if at < 0 || head[at:].indexOutside("=") >= 0 {
		return inner, false
	}
	keyword, name := head.at(at), head[at+1:].withoutTypeParameters()
	if keyword == "impl" && name.has("for") {
		name = name[name.indexOutside("for")+1:]
	}
	inner.isClass = keyword != "namespace" && keyword != "mod"
	if len(name) == 0 {
		return inner, true
	}
	inner.holders = append(inner.holders, name.at(0))
	switch {
	case r.syntax == java && in.depth == 0:
		r.Defines = append(r.Defines, name.at(0))
		if head.has("public") {
			r.PublicClass = name.at(0)
		}
	case r.syntax != cFamily && keyword != "impl":
		r.Declares = append(r.Declares, name.at(0))
	}
	return inner, true
}
