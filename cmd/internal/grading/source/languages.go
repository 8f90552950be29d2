package source

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	slashComments = `//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"`
	oneCharacter  = `|'(?:\\.|[^'\\\n])'`
	singleQuoted  = `|'(?:\\.|[^'\\\n])*'`
)

var (
	listers  = []string{"solveNQueens", "solve_n_queens"}
	counters = []string{"totalNQueens", "total_n_queens"}

	notCodeInC   = regexp.MustCompile(slashComments + oneCharacter)
	mainFunction = regexp.MustCompile(`\b(main)\s*\(`)
	functionInC  = regexp.MustCompile(`(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{`)
	inputInC     = regexp.MustCompile(`\b(?:argv\[|args\[|stdin|scanf|cin\b)`)
	numberInC    = regexp.MustCompile(`scanf(?:_s)?\s*\([^;"]*"[^"%]*%\d*[hlz]*[diu]|\bcin\s*>>|\b(?:ato[il]|sto[il]|strtou?l)\s*\(\s*argv\[1\]`)
)

// includes also looks where a project's Makefile would point the compiler.
func includes(u *unit) (paths []string) {
	for _, name := range u.Captures(`(?m)^[ \t]*#\s*include\s*"([^"\n]+)"`) {
		paths = append(paths, name, u.fromEntry("include/"+name), u.fromEntry("../include/"+name))
	}
	return paths
}

var languages = []*language{{
	name: "Python", extensions: []string{".py"}, templates: []string{"py.tmpl"},
	tools: []string{"python3", "python", "py"},
	ask: []string{"-c", `import os, site, sys
fonts = "~/.cache/matplotlib" if sys.platform == "linux" else "~/.matplotlib"
print(sys.executable, sys.prefix, site.getuserbase(), site.getusersitepackages(), os.path.expanduser(fonts), sep="\n")`},
	real:    "{1}",
	reads:   []string{"{2}/pyvenv.cfg", "{4}", "{5}"},
	trivial: `print("ok")`,

	compile: []string{"{tool}", "-m", "py_compile", "{sources}"},
	run:     []string{"{tool}", "{entry}"},
	env:     []string{"PYTHONUTF8=1", "PYTHONUSERBASE={3}", "PYTHONPATH={folder}/queens_support", "MPLBACKEND=Agg", "QUEENS_FONT_LISTS={5}"},

	lister: listers, counter: counters,
	notCode:     regexp.MustCompile(`#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"` + singleQuoted),
	ownEncoding: regexp.MustCompile(`\A(?:.*\n)?[ \t\f]*#.*coding[:=][ \t]*(?i:[^u\s]|u[^t])`),
	main:        regexp.MustCompile(`(?m)^(?:if __name__|print\b|for |while |try:|[\w.]+\(|\w.*=.*(?:input\(|argv|[nN]_?[qQ]ueens\())`),
	readsInput:  regexp.MustCompile(`\b(?:input\s*\(|argv\[|stdin|parse_args)`),
	readsNumber: regexp.MustCompile(`\b(?:int|eval)\s*[(,]\s*(?:input\s*\(|(?:sys\.)?(?:argv\[1\]|stdin))|(?s)(?:=\s*input\s*\(|argv\[1\]).*\bint\(`),
	imports: func(u *unit) (paths []string) {
		// Somebody else's file of such a name must not take the library's place.
		library := strings.Fields("argparse collections copy dataclasses enum functools heapq itertools json math numpy operator os queue random re string sys time typing")
		for _, statement := range u.Captures(`(?m)(?:^[ \t]*|; *)(from\s+[\w.]+\s+import\s*\([^)]*|(?:from|import)\s[^#;\n]*)`) {
			words := regexp.MustCompile(`[\pL\w.]+`).FindAllString(statement, -1)
			for i, word := range words[1:] {
				if words[0] == "from" && i > 0 {
					word = words[1] + "." + word
				}
				parts := strings.FieldsFunc(word, func(c rune) bool { return c == '.' })
				for end := 1; end <= len(parts) && !slices.Contains(library, parts[0]); end++ {
					module := path.Join(parts[:end]...)
					paths = append(paths, module+".py", module+"/__init__.py", u.fromEntry(module+".py"))
				}
			}
		}
		return paths
	},
	uncaught:   regexp.MustCompile(`(?m)^Traceback |^\w*Error\b`),
	endOfInput: regexp.MustCompile(`EOFError|int\(\) with base 10: ''`),
}, {
	name: "C", extensions: []string{".c"}, headers: []string{".h", ".inc"}, templates: []string{"c.tmpl", "conio.tmpl"},
	tools:   []string{"cc", "gcc", "clang"},
	trivial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }",

	// GCC 14 and clang 16 made errors of what old textbooks teach. GCC heeds -fpermissive, and clang the rest.
	compile: []string{"{tool}", "{dialect}", "-O2", "-w", "-Wfatal-errors", "-fpermissive", "-Wno-implicit-int", "-Wno-implicit-function-declaration",
		"-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-type",
		"-idirafter", "queens_support", "-iquote", "include", "-iquote", "../include", "-pthread", "-o", "{program}", "{sources}", "-lm"},
	dialects: []string{"-std=gnu17", "-std=gnu2x"},
	run:      []string{"{program}"},

	lister: listers, counter: counters, notCode: notCodeInC, main: mainFunction, imports: includes, declares: functionInC,
	readsInput: inputInC, readsNumber: numberInC,
}, {
	name: "C++", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, headers: []string{".h", ".hpp", ".hh", ".hxx", ".inc", ".ipp", ".tpp"},
	templates: []string{"cpp.tmpl", "conio.tmpl"},
	tools:     []string{"c++", "g++", "clang++"},
	trivial:   "#include <cstdio>\nint main() { std::puts(\"ok\"); }",

	compile: []string{"{tool}", "{dialect}", "-O2", "-w", "-Wfatal-errors", "-Wno-c++11-narrowing",
		"-idirafter", "queens_support", "-iquote", "include", "-iquote", "../include", "-pthread", "-o", "{program}", "{sources}"},
	dialects: []string{"-std=gnu++2a", "-std=gnu++14"}, // a global named size clashes with std::size from C++17 on
	run:      []string{"{program}"},
	// clang refuses "int a[n] = {0}", which GCC takes. A second declarator then fills the array.
	mend: func(u *unit, complaint string) bool {
		at := regexp.MustCompile(regexp.QuoteMeta(path.Base(u.name)) + `:(\d+):(\d+): .*variable-sized object may not be initialized`).FindStringSubmatch(complaint)
		if at == nil {
			return false
		}
		line, _ := strconv.Atoi(at[1]) // they are digits
		column, _ := strconv.Atoi(at[2])
		lines := strings.SplitAfter(u.Source, "\n")
		offset := len(strings.Join(lines[:max(0, min(line-1, len(lines)))], "")) + column - 1
		array := regexp.MustCompile(`((\w+)\s*(?:\[[^\]]*\])+)\s*=?\s*\{[ \t{]*(-?\w*|'.')[ \t}]*\}`)
		const filled = `$1, *queens_$2 = &(*(decltype(queens_$2))__builtin_memset($2, 0, sizeof $2) = {$3})`
		for _, m := range array.FindAllStringSubmatchIndex(u.Source, -1) {
			if m[0] <= offset && offset < m[1] {
				u.Source = string(array.ExpandString([]byte(u.Source[:m[0]]), filled, u.Source, m)) + u.Source[m[1]:]
				return true
			}
		}
		return false
	},

	lister: listers, counter: counters, notCode: notCodeInC, main: mainFunction, imports: includes, declares: functionInC,
	readsInput: inputInC, readsNumber: numberInC,
}, {
	name: "Java", extensions: []string{".java"}, templates: []string{"java.tmpl"},
	tools:   []string{"javac"},
	ask:     []string{"-J-XshowSettings:properties", "-version"},
	answer:  regexp.MustCompile(`java\.home = (.+)`),
	real:    "{1}/bin/javac",
	reads:   []string{"{1}"},
	trivial: `class Main { public static void main(String[] args) { System.out.println("ok"); } }`,

	compile: []string{"{tool}", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "3", "-d", "{folder}", "{sources}"},
	// The heap must fit in the cap on memory, whatever the machine has.
	run: []string{"{1}/bin/java", "-Xms32m", "-Xmx1500m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-Djava.io.tmpdir=.", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", "{folder}", "{class}"},
	copyName: func(u *unit) string { return cmp.Or(u.publicClass(), u.Class, "Main") + ".java" },

	lister: listers, counter: counters, notCode: notCodeInC, main: mainFunction,
	readsInput:    regexp.MustCompile(`\b(?:args\[|Scanner|System\.in|System\.console)`),
	readsNumber:   regexp.MustCompile(`\bnextInt\s*\(\s*\)|(?:parseInt|valueOf)\s*\(\s*(?:args\[0\]|[\w.]*(?:read|next)Line)`),
	packageClause: regexp.MustCompile(`(?m)^\s*package\s+([^;\s]*)\s*;`),
	declares:      regexp.MustCompile(`\b(?:class|enum|interface|record)\s+([\pL\w$]+)|import\s+java[\w.]*\.(\w+);`),
	imports: func(u *unit) (paths []string) {
		for _, name := range u.Captures(`\bimport\s+([\w.]+\*?)\s*;`) {
			name = strings.ReplaceAll(strings.TrimPrefix(name, u.Package+"."), ".", "/")
			if !strings.HasSuffix(name, "*") {
				paths = append(paths, name+".java", u.fromEntry(name+".java"))
			} else if !strings.HasPrefix(name, "java/") {
				for _, class := range u.Captures(`\b([A-Z]\w*)`) {
					paths = append(paths, strings.TrimSuffix(name, "*")+class+".java")
				}
			}
		}
		return paths
	},
	uncaught:   regexp.MustCompile(`Exception in thread|(?m)^Error: `),
	endOfInput: regexp.MustCompile(`NoSuchElementException(?s:.*)Scanner|NumberFormatException: .*null`),
}, {
	name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, templates: []string{"js.tmpl"},
	tools:   []string{"node", "nodejs"},
	ask:     []string{"-p", "process.execPath"},
	real:    "{1}",
	trivial: `console.log("ok")`,

	compile: []string{"{tool}", "--check", "{entry}"},
	run:     []string{"{tool}", "{entry}"},
	env:     []string{"OPENSSL_CONF={null}"},
	copyName: func(u *unit) string {
		if extensionOf(u.name) == ".mjs" || u.Has(`(?m)^(?:import|export)[\s{]`) {
			return entryName + ".mjs"
		}
		return entryName + ".cjs"
	},

	lister: listers, counter: counters,
	notCode:     regexp.MustCompile(slashComments + singleQuoted + "|`(?:\\\\.|[^`\\\\$]|\\$[^{`])*`"),
	main:        regexp.MustCompile(`(?m)^(?:for\b|[\w.]+\(|\w.*=.*NQueens\()|process\.(?:argv|stdin)|readFileSync`),
	readsInput:  regexp.MustCompile(`\b(?:argv\[|argv\.slice|stdin|readline|readFileSync\(0)`),
	readsNumber: regexp.MustCompile(`argv\[2\]|(?:Number|parseInt)\s*\(.*readFileSync|(?s)\.(?:question\(|on\(.line).*(?:Number|parseInt)\s*\(`),
	imports: func(u *unit) (paths []string) {
		for _, name := range u.Captures(`\b(?:require|import|from)\s*\(?\s*['"](\.\.?/[^'"\n]+)['"]`) {
			paths = append(paths, name, name+".js", name+"/index.js")
		}
		return paths
	},
	uncaught:   regexp.MustCompile(`(?m)^Node\.js v|^\w*Error\b`),
	endOfInput: regexp.MustCompile(`ERR_USE_AFTER_CLOSE`),
}, {
	name: "Go", extensions: []string{".go"}, templates: []string{"go.tmpl"},
	tools: []string{"go"},
	ask:   []string{"env", "GOROOT", "GOCACHE"},
	real:  "{1}/bin/go",
	reads: []string{"{1}"},
	cache: "{2}",
	warm: []string{"{tool}", "build", "bufio", "context", "flag", "fmt", "log", "maps", "math/big", "math/rand", "math/rand/v2",
		"encoding/json", "os", "slices", "sort", "strings", "sync", "time"},
	trivial: `import "os"; func main() { os.Stdout.WriteString("ok") }`,

	compile: []string{"{tool}", "build", "-buildvcs=false", "-o", "{program}", "{sources}"},
	run:     []string{"{program}"},
	// The go command would stop at an index that it cannot add to the cache, and would start a process for its telemetry.
	env: []string{"GOENV=off", "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=", "GOPROXY=off", "GOOS=", "GOARCH=", "GO111MODULE=",
		"GOCACHE={cache}", "GODEBUG=goindex=0", "GO_TELEMETRY_CHILD=2"},

	lister: append(slices.Clip(listers), "SolveNQueens"), counter: append(slices.Clip(counters), "TotalNQueens"),
	notCode:       regexp.MustCompile(slashComments + oneCharacter + "|`[^`]*`"),
	packageClause: regexp.MustCompile(`(?m)^package (\w+);?`),
	main:          mainFunction,
	readsInput:    regexp.MustCompile(`\b(?:Args\[|[sS]can(?:f|ln)?\(|Stdin|flag\.Int)`),
	readsNumber:   regexp.MustCompile(`[sS]can(?:f|ln)?\([^)]*&|(?:Atoi|ParseInt)\(.*(?:Args\[1\]|Text\(\))`),
	declares:      regexp.MustCompile(`\b(?:func\s*(?:\([^)]*\)\s*)?|type\s+|var\s+|const\s+)(\w+)|(\w+)(?:,\s*(\w+))*\s*:=|(?m)^\t(\w+)\s*=`),
	uncaught:      regexp.MustCompile(`(?m)^panic: |^fatal error: `),
	endOfInput:    regexp.MustCompile(`(?m)^panic: .*EOF`),
}, {
	name: "Rust", extensions: []string{".rs"}, templates: []string{"rs.tmpl"},
	tools:   []string{"rustc"},
	ask:     []string{"--print", "sysroot"},
	real:    "{1}/bin/rustc",
	linksC:  true,
	trivial: `fn main() { println!("ok") }`,

	compile:  []string{"{tool}", "{dialect}", "--crate-type=bin", "-C", "opt-level=3", "-A", "warnings", "--error-format", "short", "-o", "{program}", "{entry}"},
	dialects: []string{"--edition=2021", "--edition=2024", "--edition=2015"},
	run:      []string{"{program}"},

	lister: []string{listers[1], listers[0]}, counter: []string{counters[1], counters[0]}, notCode: notCodeInC, main: mainFunction,
	readsInput:  regexp.MustCompile(`\b(?:stdin|args\(\))`),
	readsNumber: regexp.MustCompile(`(?s)\b(?:stdin|args)\(\).*\.parse\b`),
	imports: func(u *unit) (paths []string) {
		for _, name := range u.Captures(`\bmod\s+(\w+)\s*;`) {
			paths = append(paths, name+".rs", name+"/mod.rs", strings.TrimSuffix(path.Base(u.name), ".rs")+"/"+name+".rs")
		}
		return paths
	},
	uncaught:   regexp.MustCompile(`panicked at`),
	endOfInput: regexp.MustCompile(`kind: Empty`),
}}
