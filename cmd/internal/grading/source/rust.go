package source

import (
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var rust = &language{
	name:       "Rust",
	extensions: []string{".rs"},
	tools:      []string{"rustc"},
	trivial:    `fn main() { println!("ok") }`,
	locate:     locateRust,

	outline:  outline.Rust,
	imported: modulesOf,

	listers:  []string{listers[1], listers[0]},
	counters: []string{counters[1], counters[0]},
	accepted: "fn f(n: N) -> R, also in an impl, where N is an integer type, and R is an integer, " +
		"a Vec of columns or of row strings, or a Vec of those, or any of them in an Option or a Result",
	dialects:  []string{"--edition=2021", "--edition=2024", "--edition=2015"},
	needsMain: true,
	compile:   compileRust,

	uncaught:   regexp.MustCompile(`panicked at`),
	endOfInput: regexp.MustCompile(`kind: Empty`),
}

func locateRust(ctx context.Context, t *toolchain) error {
	said, err := ask(ctx, nil, t.tool, "--print", "sysroot")
	if err != nil {
		return err
	}
	t.home = said.line(0)
	t.use(filepath.Join(t.home, "bin", "rustc"))
	// Without a C compiler, the trial shows whether another linker serves.
	if c, err := toolchainOf(ctx, languageOf(".c"), sandbox.Open(t.unconfined)); err == nil {
		t.read, t.path, t.env = append(t.read, c.read...), append(t.path, c.path...), c.env
	}
	return nil
}

func modulesOf(u *unit, _ string) (paths []string) {
	for _, name := range u.Imports {
		for _, dir := range []string{path.Dir(u.name), stemOf(u.name)} {
			paths = append(paths, path.Join(dir, name+".rs"), path.Join(dir, name, "mod.rs"))
		}
	}
	return paths
}

func compileRust(ctx context.Context, j *job, a attempt) error {
	b := j.build
	files, entry := j.copies(entryName + ".rs")
	if a.mode != asProgram {
		files[entry] = withMain(j.entry(), a.mode) + rustPrelude(j.entry())
	}
	if a.mode == withDriver {
		files[entry] += includeDriver
		files[driverName+".rs"] = rustDriver(a.function, false)
	}
	if err := b.write(files); err != nil {
		return err
	}
	return b.compile(ctx, step{args: []string{
		j.tool, a.dialect, "--crate-type=bin", "-C", "opt-level=3", "--cap-lints", "allow",
		"--error-format", "short", "-o", b.program(), b.copy(entry),
	}})
}

const includeDriver = "\ninclude!(\"" + driverName + ".rs\");\n"

func rustDriver(f outline.Function, inCrate bool) string {
	c := callee{Name: f.Name, InCrate: inCrate}
	holder := strings.Join(f.Holders, "::")
	switch {
	case holder == "":
		c.Callee = f.Name
	case f.Static || f.Params == outline.UnknownParams:
		c.Callee = holder + "::" + f.Name
	default:
		c.Callee = holder + "::default()." + f.Name
	}
	return c.render("rs.tmpl", "driver")
}

// withMain gives the text of a program's first file a main function, which starts with the driver if there is one.
func withMain(u *unit, m mode) string {
	var call string
	if m == withDriver {
		call = driverName + "();"
	}
	if main, ok := u.Main(); ok {
		return u.text[:main.Body] + call + u.text[main.Body:]
	}
	return u.text + "\nfn main() {" + call + "}\n"
}

// rustPrelude declares what interview sites provide. An import of the file's own takes precedence over a star.
func rustPrelude(u *unit) string {
	prelude := "\nuse std::collections::*;\n"
	isInSolution := func(f outline.Function) bool { return f.Class() == "Solution" }
	if slices.ContainsFunc(u.Functions, isInSolution) && !slices.Contains(u.Declares, "Solution") {
		prelude += "pub struct Solution;\n"
	}
	return prelude
}
