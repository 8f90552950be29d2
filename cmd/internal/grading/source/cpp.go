package source

import (
	"context"
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var cpp = &language{
	name:       "C++",
	extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
	headers:    []string{".h", ".hpp", ".hh", ".hxx", ".inc", ".ipp", ".tpp"},
	tools:      []string{"c++", "g++", "clang++"},
	trivial:    "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
	locate:     locateC,

	outline:     outline.C,
	findsByName: true,
	buildFiles:  buildFilesOfC,
	imported:    included,
	layout:      layoutOfC,

	listers:  listers,
	counters: counters,
	accepted: "R f(int n), also as a method of a class that needs no arguments, " +
		"where R is an integer, a container of columns or of row strings, or a container of those",
	dialects:   []string{"-std=gnu++2a", "-std=gnu++14"}, // a global named size clashes with std::size from C++17 on
	hasPrelude: true,
	needsMain:  true,
	compile:    compileCpp,
}

// compileCpp builds again after each array that it rewrites for clang.
func compileCpp(ctx context.Context, j *job, a attempt) error {
	const mostRewrites = 20
	files, entry := j.copies(entryName + ".cpp")
	files[entry] = withIntMain(j.entry())
	var before, after string
	if a.mode == withDriver {
		c := callee{Name: a.function.Name, Holder: strings.Join(a.function.Holders, "::"), Static: a.function.Static}
		before, after = c.render("cpp.tmpl", "driver"), c.render("cpp.tmpl", "call")
	}
	if a.prelude {
		before += callee{}.render("cpp.tmpl", "prelude")
	}
	if before != "" { // the driver has named another file
		before += "#line 1 " + strconv.Quote(j.build.copy(entry)) + "\n"
	}
	p := cProgram{files: files, entry: entry, flags: []string{"-Wno-c++11-narrowing"}}
	for rewrites := 0; ; rewrites++ {
		own := files[entry]
		files[entry] = before + own + after
		err := compileWithHeaders(ctx, j, a, p)
		files[entry] = own
		refused, ok := errors.AsType[*CompileError](err)
		if !ok || rewrites == mostRewrites || !j.rewriteArray(files, entry, refused.Output) {
			return err
		}
	}
}

// withIntMain corrects "void main", which old compilers took.
func withIntMain(u *unit) string {
	main, ok := u.Main()
	if !ok || main.Result != "void" {
		return u.text
	}
	at := strings.LastIndex(u.text[:strings.LastIndex(u.text[:main.Body], "main")], "void")
	return u.text[:at] + " int" + u.text[at+len("void"):]
}

func (j *job) rewriteArray(files map[string]string, entry, complaint string) bool {
	for _, u := range j.units {
		name, own := u.name, path.Base(u.name)
		if u == j.entry() {
			name, own = entry, j.entryPath()
		}
		if text, ok := withFilledArray(files[name], own, complaint); ok {
			files[name] = text
			return true
		}
	}
	return false
}

var filledArray = regexp.MustCompile(`((\w+)\s*(?:\[[^\]]*\])+)\s*=?\s*\{[ \t{]*(-?\w*|'.')[ \t}]*\}`)

// withFilledArray rewrites "int a[n] = {0}" where clang complains of it, since GCC takes that.
// A second declarator then fills the array.
func withFilledArray(text, file, complaint string) (string, bool) {
	const filled = `$1, *queens_$2 = &(*(decltype(queens_$2))__builtin_memset($2, 0, sizeof $2) = {$3})`
	place := regexp.QuoteMeta(file) + `:(\d+):(\d+): .*variable-sized object may not be initialized`
	at := regexp.MustCompile(place).FindStringSubmatch(complaint)
	if at == nil {
		return "", false
	}
	line, _ := strconv.Atoi(at[1]) // they are digits
	column, _ := strconv.Atoi(at[2])
	lines := strings.SplitAfter(text, "\n")
	offset := len(strings.Join(lines[:max(0, min(line-1, len(lines)))], "")) + column - 1
	for _, match := range filledArray.FindAllStringSubmatchIndex(text, -1) {
		if match[0] <= offset && offset < match[1] {
			rewritten := filledArray.ExpandString(nil, filled, text, match)
			return text[:match[0]] + string(rewritten) + text[match[1]:], true
		}
	}
	return "", false
}
