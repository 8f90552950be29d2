package source

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var python = &language{
	name:       "Python",
	extensions: []string{".py"},
	tools:      []string{"python3", "python", "py"},
	trivial:    `print("ok")`,
	locate:     locatePython,

	ownEncoding: regexp.MustCompile(`\A(?:.*\n)?[ \t\f]*#.*coding[:=][ \t]*(?i:[^u\s]|u[^t])`),
	imported:    importedByPython,
	layout:      pythonLayout,

	listers:  listers,
	counters: counters,
	accepted: "those of a function that needs only n and returns its answer, " +
		"and of such a method in a class that needs no arguments",
	looksUp: true,
	warmsUp: true,
	compile: compilePython,

	uncaught:   regexp.MustCompile(`(?m)^Traceback |^\w*Error\b`),
	endOfInput: regexp.MustCompile(`EOFError|int\(\) with base 10: ''`),
}

func locatePython(ctx context.Context, t *toolchain) error {
	const script = `import os, site, sys
fonts = os.path.expanduser("~/.cache/matplotlib" if sys.platform == "linux" else "~/.matplotlib")
print(sys.executable, sys.prefix, site.getuserbase(), site.getusersitepackages(), fonts, sep="\n")`
	t.env = []string{"PYTHONUTF8=1", "MPLBACKEND=Agg"}
	said, err := ask(ctx, t.env, t.tool, "-c", script)
	prefix, userBase, userPackages, fonts := said.line(1), said.line(2), said.line(3), said.line(4)
	t.use(said.line(0))
	t.allow(filepath.Join(prefix, "pyvenv.cfg"), userPackages, fonts)
	t.env = append(t.env, "PYTHONUSERBASE="+userBase, "QUEENS_FONT_LISTS="+fonts)
	return err
}

// outlinePython has one process outline the texts, and keeps what it says in outlines.
// It keeps nothing if that fails, since the build gives the reason.
func outlinePython(ctx context.Context, l *language, box *sandbox.Sandbox, texts []string) {
	tools, err := toolchainOf(ctx, l, box)
	if err != nil {
		return
	}
	b, err := tools.newBuild("", box)
	if err != nil {
		return
	}
	defer b.Close()
	files := map[string]string{}
	for i, text := range texts {
		files[strconv.Itoa(i)] = text
	}
	if b.write(files) != nil {
		return
	}
	output, err := b.run(ctx, step{args: []string{tools.tool, "-I", "-S", "-c", outline.PythonScript}})
	var all []outline.Outline
	if err != nil || json.Unmarshal(output, &all) != nil || len(all) != len(texts) {
		return
	}
	for i, text := range texts {
		outlines.Store(l.keyOf(text), all[i])
	}
}

// commonModules are those whose place somebody else's file of the same name must not take.
var commonModules = strings.Fields(`argparse collections copy dataclasses enum functools heapq itertools json math
	numpy operator os queue random re string sys time typing`)

func importedByPython(u *unit, entryDir string) (paths []string) {
	for dir := path.Dir(u.name); dir != "."; dir = path.Dir(dir) {
		paths = append(paths, path.Join(dir, "__init__.py"))
	}
	for _, name := range u.Imports {
		absolute := strings.TrimLeft(name, ".")
		parts := strings.Split(absolute, ".")
		starts := []string{path.Dir(u.name), entryDir, "."}
		if dots := len(name) - len(absolute); dots > 0 {
			starts = []string{path.Join(path.Dir(u.name), strings.Repeat("../", dots-1))}
		} else if slices.Contains(commonModules, parts[0]) {
			continue
		}
		for _, module := range starts {
			for _, part := range parts {
				module = path.Join(module, part)
				paths = append(paths, module+".py", module+"/__init__.py")
			}
		}
	}
	return paths
}

// pythonLayout takes in the package around an entry, if the entry imports from that.
func pythonLayout(dir, bound string, entry outline.Outline) layout {
	var around layout
	for top := dir; isWithin(top, bound) && exists(top, "__init__.py") && top != filepath.Dir(top); {
		around = layout{up: around.up + 1, folders: []string{filepath.Base(top)}}
		top = filepath.Dir(top)
	}
	for _, name := range entry.Imports {
		first, _, _ := strings.Cut(name, ".")
		if first == "" || slices.Contains(around.folders, first) && !exists(dir, first+".py") {
			return around
		}
	}
	return layout{}
}

func compilePython(ctx context.Context, j *job, a attempt) error {
	b, base, module := j.build, entryName+".py", ""
	if j.up > 0 { // the files of a package may import the entry by its name
		base = path.Base(j.entry().name)
		module = strings.ReplaceAll(stemOf(j.entry().name), "/", ".")
	}
	files, entry := j.copies(base)
	compile := []string{j.tool, "-m", "py_compile", b.copy(entry)}
	for _, u := range j.units[1:] {
		compile = append(compile, b.copy(u.name))
	}
	b.command = []string{j.tool, b.copy(entry)}
	if module != "" {
		b.command = []string{j.tool, "-m", module}
	}
	if a.mode == withDriver {
		f := a.function
		c := callee{Name: f.Name, Holder: strings.Join(f.Holders, "."), Named: b.Named, Module: module}
		c.Outermost, _, _ = strings.Cut(c.Holder, ".")
		files[driverName+".py"] = c.render("py.tmpl", "driver")
		b.callCommand = []string{j.tool, b.copy(driverName + ".py")}
	}
	const startUp = "queens_support/sitecustomize.py"
	if j.imports("matplotlib", "pylab", "seaborn") {
		files[startUp] = callee{}.render("py.tmpl", "fonts")
	}
	searched := []string{b.copy(path.Dir(startUp))}
	if module != "" {
		searched = append(searched, b.copy(""), b.copy(j.entryDir()))
	}
	b.env = []string{"PYTHONPATH=" + strings.Join(searched, string(os.PathListSeparator))}
	if err := b.write(files); err != nil {
		return err
	}
	return b.compile(ctx, step{args: compile})
}
