package source

import (
	"context"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var javaScript = &language{
	name:       "JavaScript",
	extensions: []string{".js", ".mjs", ".cjs"},
	tools:      []string{"node", "nodejs"},
	trivial:    `console.log("ok")`,
	locate:     locateNode,

	outline:  outline.JavaScript,
	imported: importedByJavaScript,

	listers:  listers,
	counters: counters,
	accepted: "those of a function that needs only n and returns its answer or a promise of it, " +
		"and of such a method in a class that needs no arguments",
	looksUp: true,
	warmsUp: true,
	compile: compileJavaScript,

	uncaught:   regexp.MustCompile(`(?m)^Node\.js v|^\w*Error\b`),
	endOfInput: regexp.MustCompile(`ERR_USE_AFTER_CLOSE`),
}

func locateNode(ctx context.Context, t *toolchain) error {
	t.env = []string{"OPENSSL_CONF=" + os.DevNull}
	said, err := ask(ctx, t.env, t.tool, "-p", "process.execPath")
	t.use(said.line(0))
	return err
}

func importedByJavaScript(u *unit, _ string) (paths []string) {
	for _, name := range u.Imports {
		if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
			name = path.Join(path.Dir(u.name), name)
			paths = append(paths, name, name+".js", name+"/index.js")
		}
	}
	return paths
}

func compileJavaScript(ctx context.Context, j *job, a attempt) error {
	b, ending := j.build, ".cjs"
	if extensionOf(j.entry().name) == ".mjs" || j.entry().IsModule {
		ending = ".mjs"
	}
	files, entry := j.copies(entryName + ending)
	b.command = []string{j.tool, b.copy(entry)}
	if a.mode == withDriver {
		c := callee{Name: a.function.Name, Holder: a.function.Class(), File: "queens_called" + ending}
		files[c.File] = files[entry] + c.render("js.tmpl", "call")
		files[driverName+".cjs"] = c.render("js.tmpl", "driver")
		b.callCommand = []string{j.tool, b.copy(driverName + ".cjs")}
		b.ownNames = slices.Insert(b.ownNames, 0, b.copy(c.File), j.entryPath())
	}
	// Node takes the kind of a file that ends in .js from the nearest package.json.
	files["package.json"] = `{"type": "commonjs"}`
	if slices.ContainsFunc(j.units[1:], func(u *unit) bool { return u.IsModule && extensionOf(u.name) == ".js" }) {
		files["package.json"] = `{"type": "module"}`
	}
	if err := b.write(files); err != nil {
		return err
	}
	return b.compile(ctx, step{args: []string{j.tool, "--check", b.copy(entry)}})
}
