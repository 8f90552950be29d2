package source

import (
	"regexp"
	"slices"
)

// A language says how to build and run a file. Its template in drivers/ has the
// name of its first extension.
//
// In a command, {tool} is the first of tools that is on the PATH, {source} is the copy
// of the file, {program} is what the compiler writes, and {class} is Java's main class.
type language struct {
	name         string
	extensions   []string
	tools        []string
	compile, run []string
	env          []string // for both

	// apart says that the driver is a file of its own, {program}, which loads the source.
	apart bool

	notCode *regexp.Regexp // comments and strings
	dropped *regexp.Regexp // from the copy, which stands in no package
	main    *regexp.Regexp // shows that the file runs by itself

	// What its runtime prints for an error that nothing caught, and for one that
	// comes from reading past the end of the input.
	uncaught, endOfInput *regexp.Regexp
}

var (
	slashComments = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`)
	hashComments  = regexp.MustCompile(`#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	mainFunction  = regexp.MustCompile(`\bmain\s*\(`)
)

var languages = []language{{
	name: "Python", extensions: []string{".py"}, tools: []string{"python3", "python"},
	compile: []string{"{tool}", "-m", "py_compile", "{source}"},
	run:     []string{"{tool}", "{program}"},
	env:     []string{"PYTHONUTF8=1", "MPLBACKEND=Agg"},
	apart:   true, notCode: hashComments,
	main:     regexp.MustCompile(`(?m)^(?:if __name__|print\b|for |while |try:|[\w.]+\(|\w.*=.*(?:input\(|argv|[nN]_?[qQ]ueens\())`),
	uncaught: regexp.MustCompile(`(?m)^Traceback |^\w*Error\b`), endOfInput: regexp.MustCompile(`EOFError|int\(\) with base 10: ''`),
}, {
	name: "C", extensions: []string{".c"}, tools: []string{"cc", "gcc", "clang"},
	compile: []string{"{tool}", "-O2", "-w", "-Wfatal-errors", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int", "-pthread", "-o", "{program}", "{source}", "-lm"},
	run:     []string{"{program}"},
	notCode: slashComments, main: mainFunction,
}, {
	name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, tools: []string{"c++", "g++", "clang++"},
	compile: []string{"{tool}", "-O2", "-w", "-Wfatal-errors", "-std=gnu++20", "-pthread", "-o", "{program}", "{source}"},
	run:     []string{"{program}"},
	notCode: slashComments, main: mainFunction,
}, {
	name: "Java", extensions: []string{".java"}, tools: []string{"javac"},
	compile: []string{"{tool}", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "3", "-d", "{program}", "{source}"},
	// The heap must fit in the limit on memory, whatever the machine has.
	run:     []string{"java", "-Xms32m", "-Xmx1500m", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", "{program}", "{class}"},
	notCode: slashComments, main: mainFunction, dropped: regexp.MustCompile(`(?m)^\s*package\s[^;]*;`),
	uncaught: regexp.MustCompile(`Exception in thread|(?m)^Error: `), endOfInput: regexp.MustCompile(`NoSuchElementException(?s:.*)Scanner|NumberFormatException: .*null`),
}, {
	name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, tools: []string{"node", "nodejs"},
	compile: []string{"{tool}", "--check", "{source}"},
	run:     []string{"{tool}", "{source}"},
	notCode: slashComments, main: regexp.MustCompile(`(?m)^(?:for\b|[\w.]+\(|\w.*=.*NQueens\()|process\.(?:argv|stdin)|readFileSync`),
	uncaught: regexp.MustCompile(`(?m)^Node\.js v|^\w*Error\b`), endOfInput: regexp.MustCompile(`ERR_USE_AFTER_CLOSE`),
}, {
	name: "Go", extensions: []string{".go"}, tools: []string{"go"},
	compile: []string{"{tool}", "build", "-o", "{program}", "{source}"},
	run:     []string{"{program}"},
	env:     []string{"GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=", "GOPROXY=off", "GOOS=", "GOARCH="},
	notCode: slashComments, main: mainFunction, dropped: regexp.MustCompile(`(?m)^package \w+;?`),
	uncaught: regexp.MustCompile(`(?m)^panic: |^fatal error: `), endOfInput: regexp.MustCompile(`(?m)^panic: .*EOF`),
}, {
	name: "Rust", extensions: []string{".rs"}, tools: []string{"rustc"},
	compile: []string{"{tool}", "-C", "opt-level=3", "--edition", "2021", "-A", "warnings", "--error-format", "short", "-o", "{program}", "{source}"},
	run:     []string{"{program}"},
	notCode: slashComments, main: mainFunction,
	uncaught: regexp.MustCompile(`panicked at`), endOfInput: regexp.MustCompile(`kind: Empty`),
}}

func languageOf(extension string) *language {
	i := slices.IndexFunc(languages, func(l language) bool { return slices.Contains(l.extensions, extension) })
	if i < 0 {
		return nil
	}
	return &languages[i]
}

// Extensions lists the endings of the files that can be built.
func Extensions() (all []string) {
	for _, l := range languages {
		all = append(all, l.extensions...)
	}
	return all
}
