package source

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A unit is a source file. Its language's templates see what is exported.
type unit struct {
	Source   string
	Package  string  // the name in its package clause, which Source lacks
	Function string  // the interview function that a driver must call, if the file is one
	Counts   bool    // that returns a count, not boards
	Class    string  // the outermost class that holds it, or main
	Beside   []*unit // of an entry: the files that it names

	name       string // its path from the entry's folder, with slashes
	code       string // Source, with spaces for its comments and strings
	mayBeWhole bool
	inferred   bool // nothing names the file, but it defines a name that is used
	unjudged   string
}

func newUnit(l *language, name string, raw []byte) *unit {
	if l.ownEncoding == nil || !l.ownEncoding.Match(raw) {
		raw, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw) // it replaces what it cannot read
	}
	u := &unit{name: name, Source: string(raw)}
	u.code = l.notCode.ReplaceAllStringFunc(u.Source, blanked)
	if l.packageClause != nil {
		if at := l.packageClause.FindStringSubmatchIndex(u.code); at != nil {
			u.Package = u.code[at[2]:at[3]]
			u.Source = u.Source[:at[0]] + blanked(u.Source[at[0]:at[1]]) + u.Source[at[1]:]
		}
	}
	return u
}

// Has reports whether the code matches a regular expression.
func (u *unit) Has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(u.code) }

// Replaced gives Source with each match of a regular expression replaced.
func (u *unit) Replaced(pattern, with string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(u.Source, with)
}

// Captures gives what a regular expression captures, in each match that starts outside comments and strings.
func (u *unit) Captures(pattern string) (all []string) {
	for _, at := range u.matches(regexp.MustCompile(pattern)) {
		all = append(all, u.Source[at[2]:at[3]])
	}
	return all
}

// matches may look into strings, but leaves out a match that starts in one or in a comment.
func (u *unit) matches(pattern *regexp.Regexp) [][]int {
	return slices.DeleteFunc(pattern.FindAllStringSubmatchIndex(u.Source, -1), func(at []int) bool {
		first := at[1] - len(strings.TrimLeft(u.Source[at[0]:at[1]], " \t"))
		return u.code[first] == ' '
	})
}

// Mentions reports whether the file, or one that it names, has a match of a regular expression.
func (u *unit) Mentions(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(u.Source) || slices.ContainsFunc(u.Beside, func(b *unit) bool { return b.Mentions(pattern) })
}

// Ending gives that of the file's name.
func (u *unit) Ending() string { return extensionOf(u.name) }

// fromEntry turns a path from the entry's folder into one from this file's.
func (u *unit) fromEntry(name string) string {
	return path.Join(strings.Repeat("../", strings.Count(u.name, "/")), name)
}

// Imports gives those of Go's packages that the code uses but does not import.
func (u *unit) Imports(paths ...string) (missing []string) {
	for _, path := range paths {
		name := path[strings.LastIndex(path, "/")+1:]
		if u.Has(`(?:^|[^\w.])`+name+`\.[A-Z]`) && !strings.Contains(u.Source, `"`+path+`"`) {
			missing = append(missing, path)
		}
	}
	return missing
}

// functions returns where the names of the two interview functions first stand, each as a
// start and an end, or nil. The lister must need only n, or in C two more: many a helper has its name.
func (u *unit) functions(l *language) (lister, counter []int) {
	const takesN = `\s*(?:=\s*(?:function\s*\w*\s*)?)?(?:\((?:self,)?[^,()]*(?:,\s*int *\* *\w+,\s*int *\* *\* *\w+)?(?:,?\s*\)|,\s*\w+\s*=[^=])|\w+\s*=>)`
	find := func(names []string, then string) []int {
		if at := regexp.MustCompile(`\b(` + strings.Join(names, "|") + `)` + then).FindStringSubmatchIndex(u.code); at != nil {
			return at[2:4]
		}
		return nil
	}
	return find(l.lister, takesN), find(l.counter, `\s*[(=]`)
}

// setUp starts a statement that a file may have at its top, and still do nothing by itself.
var setUp = regexp.MustCompile(`^(?:sys\.set|sys\.path|random\.|logging\.|warnings\.|Object\.)`)

// main returns where the first code that runs by itself stands, as the language's pattern gives it, or nil.
func (u *unit) main(l *language) []int {
	for _, at := range l.main.FindAllStringSubmatchIndex(u.code, -1) {
		if !setUp.MatchString(u.code[at[0]:at[1]]) {
			return at
		}
	}
	return nil
}

// chooseFunction decides whether an entry is called by a driver, and by which name.
func (u *unit) chooseFunction(l *language, opts Options) {
	name, other := u.functions(l)
	counts := other != nil && (name == nil || opts.PreferCounter)
	if counts {
		name, other = other, name
	}
	main := u.main(l)
	if name == nil || opts.Whole || main != nil && l.readsInput.MatchString(u.code) {
		if main != nil {
			u.Class = u.classAt(main[0])
		}
		return
	}
	u.Function, u.Counts, u.Class, u.mayBeWhole = u.code[name[0]:name[1]], counts, u.classAt(name[0]), main != nil
	if other != nil {
		u.unjudged = u.code[other[0]:other[1]]
	}
	if len(main) > 2 {
		u.Source = u.Source[:main[2]] + "queens_unused_" + u.Source[main[2]:]
		u.code = u.code[:main[2]] + "queens_unused_" + u.code[main[2]:]
	}
}

var (
	namedSize  = regexp.MustCompile(`(?i)\b(?:n|\w*size|\w*queens?|dim\w*)(?:\s*:\s*\w+|\s+int)?\s*(?::?=|\s)\s*(\d+)\s*(?:[;,)]|(?m:$))`)
	passedSize = regexp.MustCompile(`\w\s*\(\s*(\d+)\s*[,)]|[,<=]\s*(\d+)\s*[;:)]`)
)

// sizes returns the numbers from 4 on that the code names as a size, or else that it passes or compares with.
func (u *unit) sizes() (sizes []int) {
	for _, pattern := range []*regexp.Regexp{namedSize, passedSize} {
		for _, match := range pattern.FindAllStringSubmatch(u.code, -1) {
			if n, err := strconv.Atoi(strings.Join(match[1:], "")); err == nil && n >= 4 && !slices.Contains(sizes, n) {
				sizes = append(sizes, n)
			}
		}
		if len(sizes) > 0 {
			break
		}
	}
	return sizes
}

// blanked keeps the length and the lines of text.
func blanked(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

var classOrBrace = regexp.MustCompile(`(public\s+(?:\w+\s+)*?)?\b(?:class|struct|enum|interface|record|impl)\s+([\pL_$][\pL\pN_$]*)|[{}]`)

// outerClasses calls visit for each class that starts outside all braces, before end.
// It reports whether end is inside braces.
func (u *unit) outerClasses(end int, visit func(name string, public bool)) bool {
	depth := 0
	for _, match := range classOrBrace.FindAllStringSubmatch(u.code[:end], -1) {
		switch {
		case match[0] == "{":
			depth++
		case match[0] == "}":
			depth--
		case depth == 0:
			visit(match[2], match[1] != "")
		}
	}
	return depth > 0
}

func (u *unit) classAt(offset int) (class string) {
	if !u.outerClasses(offset, func(name string, _ bool) { class = name }) {
		return ""
	}
	return class
}

func (u *unit) publicClass() (class string) {
	u.outerClasses(len(u.code), func(name string, public bool) {
		if public {
			class = name
		}
	})
	return class
}
