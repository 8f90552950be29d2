package source

import (
	"cmp"
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// A unit is a source file as its language's template sees it.
type unit struct {
	Source   string
	Function string // the interview function that a driver must call, if the file is one
	Counts   bool   // that returns a count, not boards
	Class    string // the outermost class that holds it, or main

	code       string // Source, with spaces for its comments and strings
	mayBeWhole bool
	unjudged   string
}

// Has reports whether the code matches a regular expression.
func (u unit) Has(pattern string) bool { return regexp.MustCompile(pattern).MatchString(u.code) }

// Imports gives those of Go's packages that the code uses but does not import.
func (u unit) Imports(paths ...string) (missing []string) {
	for _, path := range paths {
		name := path[strings.LastIndex(path, "/")+1:]
		if u.Has(`(?:^|[^\w.])`+name+`\.[A-Z]`) && !strings.Contains(u.Source, `"`+path+`"`) {
			missing = append(missing, path)
		}
	}
	return missing
}

var (
	// lister must need only n, or in C two more: many a helper has its name.
	lister     = regexp.MustCompile(`\b(solveNQueens|solve_n_queens)\s*(?:=\s*(?:function\s*\w*\s*)?)?(?:\((?:self,)?[^,()]*(?:,\s*int *\* *\w+,\s*int *\* *\* *\w+)?(?:,?\s*\)|,\s*\w+\s*=[^=])|\w+\s*=>)`)
	counter    = regexp.MustCompile(`\b(totalNQueens|total_n_queens)\s*[(=]`)
	readsInput = regexp.MustCompile(`\b(?:input\s*\(|argv\[|args\[|stdin|scanf|cin\b|Scanner|System\.in|Scan(?:f|ln)?\(|Stdin|readline)`)
)

func newUnit(l *language, text string, opts Options) unit {
	u := unit{Source: text, code: l.notCode.ReplaceAllStringFunc(text, blanked)}
	if l.dropped != nil {
		if at := l.dropped.FindStringIndex(u.code); at != nil {
			u.Source = text[:at[0]] + blanked(text[at[0]:at[1]]) + text[at[1]:]
		}
	}
	name, other := lister.FindStringSubmatchIndex(u.code), counter.FindStringSubmatchIndex(u.code)
	if other != nil && (name == nil || opts.PreferCounter) {
		name, other, u.Counts = other, name, true
	}
	main := l.main.FindStringIndex(u.code)
	if name == nil || opts.Whole || main != nil && readsInput.MatchString(u.code) {
		if main != nil {
			u.Class = u.classAt(main[0])
		}
		return u
	}
	u.Function, u.Class, u.mayBeWhole = u.code[name[2]:name[3]], u.classAt(name[0]), main != nil
	if other != nil {
		u.unjudged = u.code[other[2]:other[3]]
	}
	if main != nil && l.main == mainFunction { // the driver has its own
		u.Source = u.Source[:main[0]] + "queens_unused_" + u.Source[main[0]:]
	}
	return u
}

var (
	namedSize  = regexp.MustCompile(`(?i)\b(?:n|\w*size|\w*queens?|dim\w*)(?:\s*:\s*\w+|\s+int)?\s*(?::?=|\s)\s*(\d+)\s*(?:[;,)]|(?m:$))`)
	passedSize = regexp.MustCompile(`\w\s*\(\s*(\d+)\s*[,)]|[,<=]\s*(\d+)\s*[;:)]`)
)

// sizes returns the numbers from 4 on that the code names as a size, or else that it passes or compares with.
func (u unit) sizes() (sizes []int) {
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
func (u unit) outerClasses(end int, visit func(name string, public bool)) bool {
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

func (u unit) classAt(offset int) (class string) {
	if !u.outerClasses(offset, func(name string, _ bool) { class = name }) {
		return ""
	}
	return class
}

var moduleSyntax = regexp.MustCompile(`(?m)^(?:import|export)\s`)

// fileName names the copy. The user's own name could hide a library, or upset a compiler.
func (u unit) fileName(l *language) string {
	switch extension := l.extensions[0]; {
	case extension == ".java":
		name := cmp.Or(u.Class, "Main")
		u.outerClasses(len(u.code), func(class string, public bool) {
			if public {
				name = class
			}
		})
		return name + extension
	case extension == ".js" && moduleSyntax.MatchString(u.code):
		return "main.mjs"
	case extension == ".js":
		return "main.cjs"
	default:
		return "main" + extension
	}
}

//go:embed drivers
var drivers embed.FS

// complete gives the text to build: the source with its imports and its driver.
func (u unit) complete(l *language) (string, error) {
	t, err := template.ParseFS(drivers, "drivers/"+l.extensions[0][1:]+".tmpl")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = t.Execute(&text, u)
	return text.String(), err
}
