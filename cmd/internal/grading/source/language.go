package source

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A language is all that is known of one, but for its templates in drivers/.
//
// Its commands, paths and settings may hold these:
//
//	{1}, {2}, ...  the answers to ask
//	{tool}         the compiler or the interpreter
//	{dialect}      one of dialects
//	{sources}      the copy of the entry, and those of the files that are compiled with it
//	{entry}        the copy of the entry, or the template "queens_driver" if that wrote a file
//	{folder}       the folder of the copies, in which the compiler runs
//	{program}      what the compiler writes
//	{class}        the class that has main, with its package
//	{cache}        cache, or a folder of the build's own if that cannot be made
//	{null}         the file that is always empty
type language struct {
	name       string
	extensions []string
	headers    []string // the endings of files that are only ever named by others

	// templates are files in drivers/. The first turns a source into its copy. Each template
	// that they define by name writes a file of that name beside the copies, unless it is empty.
	templates []string

	// Finding the toolchain.
	tools   []string       // the first on the PATH that works is taken
	ask     []string       // the arguments that make the tool, which may be a shim, say where it is installed
	answer  *regexp.Regexp // finds the answers in what it prints; nil takes each line
	real    string         // the program behind the shim
	reads   []string       // what it needs, besides the folders such as lib that stand beside that program's
	linksC  bool           // it needs the C compiler too
	cache   string         // a folder that builds may read, and only warm may write
	warm    []string
	trivial string // a program that prints "ok", and shows that the toolchain works

	// Building and running.
	compile, run []string
	env          []string // for both
	dialects     []string // tried in turn, until one builds

	// mend rewrites what one compiler takes and another refuses, given the complaint. It may be nil.
	mend func(u *unit, complaint string) (mended bool)

	// copyName names a copy, where the name matters. It may be nil.
	copyName func(u *unit) string

	// Reading a source.
	lister, counter []string       // the names of the two functions, with the usual spelling first
	notCode         *regexp.Regexp // comments and strings
	ownEncoding     *regexp.Regexp // shows that the toolchain must get the file's own bytes
	packageClause   *regexp.Regexp // which the template writes anew; it captures the name
	main            *regexp.Regexp // shows that the file runs by itself; if it captures "main", that is renamed for the driver's

	// readsInput matches code that takes any input or argument, and readsNumber code that takes a number.
	readsInput, readsNumber *regexp.Regexp

	// imports gives the paths that the file may mean by the names in it, from its own folder. It may be nil.
	imports func(u *unit) []string

	// declares captures each name that the code declares, in a language whose files find each other by those.
	declares *regexp.Regexp

	// What its runtime prints for an error that nothing caught, and for one that
	// comes from reading past the end of the input.
	uncaught, endOfInput *regexp.Regexp
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// languageOf returns nil for a file in no known language.
func languageOf(path string) *language {
	i := slices.IndexFunc(languages, func(l *language) bool { return slices.Contains(l.extensions, extensionOf(path)) })
	if i < 0 {
		return nil
	}
	return languages[i]
}

// Extensions lists the endings of the files that can be built.
func Extensions() (all []string) {
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return all
}
