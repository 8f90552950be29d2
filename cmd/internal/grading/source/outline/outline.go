// Package outline says what a source file defines, imports and starts, without building or running it.
//
// Go and JavaScript are read by parsers, and Python by its own runtime. The toolchains of C, C++, Java
// and Rust answer only for a whole program, so those are read from their tokens. An outline chooses what
// is handed to the toolchain, which has the last word.
package outline

import "slices"

// An Outline is what other files, and a driver, need to know of one file.
type Outline struct {
	Functions []Function // those at the top level and in classes, in their order
	Imports   []string   // as the file spells them
	Runs      bool       // it has a main function, or code that runs when it is loaded
	Broken    bool       // it has a syntax error, so the outline may lack something
	HasTests  bool       // it defines or calls tests that need no import

	// These are for the languages whose files find each other by the names in them.
	Defines  []string // the names that no other file of its program may define
	Declares []string // those, and the other names that it needs no other file for
	Uses     []string

	Package     string // of Go and Java
	PackageEnd  int    // the offset after the package clause, or 0 if there is none
	PublicClass string // of Java
	IsModule    bool   // of JavaScript: it imports or exports
}

// UnknownParams is the [Function.Params] of a name that is bound to a value, which may be a function.
const UnknownParams = -1

// A Function is one that a file defines.
type Function struct {
	Name     string
	Holders  []string // the classes, namespaces or objects around it, from the outside in
	Params   int      // how many arguments a call must have
	Static   bool     // a call needs no object of its class
	Private  bool
	NoAnswer bool // it returns nothing, or only true or false

	Signature string // empty in Python and JavaScript

	// These are known for the languages that are read from tokens.
	Result   string // the part of Signature before its name
	Pointers bool   // its first parameter is a pointer or an array
	Body     int    // the offset after its opening brace
}

// Main returns the function named main, if there is one.
func (o Outline) Main() (Function, bool) {
	i := slices.IndexFunc(o.Functions, func(f Function) bool { return f.Name == "main" })
	if i < 0 {
		return Function{}, false
	}
	return o.Functions[i], true
}

// Class returns the innermost of the function's holders, or "" if it has none.
func (f Function) Class() string {
	if len(f.Holders) == 0 {
		return ""
	}
	return f.Holders[len(f.Holders)-1]
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Clip(slices.Compact(names))
}
