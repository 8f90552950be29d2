package source

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"go/version"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
	"github.com/queens/queens/cmd/internal/grading/source/signature"
)

var golang = &language{
	name:       "Go",
	extensions: []string{".go"},
	tools:      []string{"go"},
	trivial:    `import "os"; func main() { os.Stdout.WriteString("ok") }`,
	locate:     locateGo,

	outline:     outline.Go,
	findsByName: true,

	listers:   append(slices.Clip(listers), "SolveNQueens"),
	counters:  append(slices.Clip(counters), "TotalNQueens"),
	accepted:  signature.Accepted,
	needsMain: true,
	compile:   compileGo,

	uncaught:   regexp.MustCompile(`(?m)^panic: |^fatal error: `),
	endOfInput: regexp.MustCompile(`(?m)^panic: .*EOF`),
}

// goPaths are what the go command keeps for the user. Builds may read them, and runs may not.
type goPaths struct {
	version     string // of the language, as in 1.26
	buildCache  string // empty if there is none
	moduleCache string
}

// goSettings keep the go command from fetching anything, and from heeding the user's settings.
// It would also stop at an index that it cannot add to the cache, and would start a process for its telemetry.
var goSettings = []string{
	"GOTOOLCHAIN=local", "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOWORK=off", "GO111MODULE=on",
	"GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=", "GODEBUG=goindex=0", "GO_TELEMETRY_CHILD=2",
}

func locateGo(ctx context.Context, t *toolchain) error {
	said, err := ask(ctx, goSettings, t.tool, "env", "GOROOT", "GOVERSION", "GOCACHE", "GOMODCACHE")
	if err != nil {
		return err
	}
	t.home = said.line(0)
	t.use(filepath.Join(t.home, "bin", "go"))
	t.allow(t.home)
	release, _, _ := strings.Cut(said.line(1), " ")
	t.goPaths.version = strings.TrimPrefix(cmp.Or(version.Lang(release), "go1.23"), "go")
	t.goPaths.moduleCache = said.line(3)
	cache := said.line(2)
	if !filepath.IsAbs(cache) || os.MkdirAll(cache, 0o700) != nil {
		return nil
	}
	t.goPaths.buildCache = cache
	// Other people's builds cannot add to the cache, so it gets the packages that most of them need.
	b, err := t.newBuild("", sandbox.Open(true))
	if err != nil {
		return err
	}
	defer b.Close()
	return b.compile(ctx, b.goStep(strings.Fields(`build bufio context encoding/json flag fmt iter log maps math/big
		math/rand math/rand/v2 os slices sort strings sync time`)...))
}

// goStep runs the go command, which may read the build cache but not add to it.
func (b *Build) goStep(args ...string) step {
	paths := b.tools.goPaths
	s := step{args: append([]string{b.tools.tool}, args...)}
	s.env = slices.Concat(goSettings, []string{
		"GOENV=off",
		"GOCACHE=" + cmp.Or(paths.buildCache, filepath.Join(b.dir, "cache")),
		"GOMODCACHE=" + paths.moduleCache,
	})
	if paths.buildCache != "" {
		// Go stops if it cannot note, once a day, that it has looked for old entries.
		s.read, s.write = []string{paths.buildCache}, []string{filepath.Join(paths.buildCache, "trim.txt")}
	}
	return s
}

// The file that calls the driver comes last, so that the package's own init functions run before it.
const goCallFile = "zz_" + driverName + ".go"

// compileGo builds files that are in no module, in one that is made for them.
func compileGo(ctx context.Context, j *job, a attempt) error {
	b := j.build
	files, entry := j.copies(entryName + ".go")
	for _, u := range j.units {
		if err := j.checkImports(u); err != nil {
			return err
		}
		if u == j.entry() {
			files[entry] = inPackageMain(u, j.missingImports(a.mode))
		} else {
			files[u.name] = inPackageMain(u, nil)
		}
	}
	own := slices.Collect(maps.Values(files))
	checked := signature.Check(entryName, func(importPath string) []string {
		if importPath == entryName {
			return own
		}
		return j.standardSources(importPath)
	})
	j.candidates = checked.Callable()
	if !j.entry().Runs && a.mode != asProgram {
		files["zz_main.go"] = "package main\n\nfunc main() {}\n"
	}
	args := append([]string{"build", "-o", b.program()}, mapped(slices.Sorted(maps.Keys(files)), b.copy)...)
	files[goFile] = fmt.Sprintf("module %s\n\ngo %s\n", entryName, j.goPaths.version)
	var refusal error
	if a.mode == withDriver {
		var c callee
		c, refusal = j.goCallee(checked, a.function.Name)
		if refusal == nil {
			c.Module, c.Package = entryName, "main"
			files[goCallFile] = c.render("go.tmpl", "call")
			files[driverName+"/driver.go"] = c.render("go.tmpl", "driver")
			args = append(args, b.copy(goCallFile))
		}
	}
	if err := b.write(files); err != nil {
		return err
	}
	return cmp.Or(b.compile(ctx, b.goStep(args...)), refusal) // an error in the code may be why it was refused
}

func mapped(names []string, to func(string) string) (all []string) {
	for _, name := range names {
		all = append(all, to(name))
	}
	return all
}

// checkImports refuses an import from outside the standard library, for which a file needs its module.
func (j *job) checkImports(u *unit) error {
	for _, importPath := range u.Imports {
		if !isStandard(importPath) || j.module.holds(importPath) {
			const cause = "it imports %s, and so needs the go.mod of a module, in a folder that is named or below it"
			return &UnbuildableError{Cause: fmt.Sprintf(cause, importPath), OwnBuild: true}
		}
	}
	return nil
}

// isStandard goes by the go command's own rule.
func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return first == "." || first == ".." || !strings.Contains(first, ".")
}

// missingImports gives the packages that interview sites import, and that the entry uses without an import.
func (j *job) missingImports(m mode) (missing []string) {
	for _, importPath := range strings.Fields("bytes cmp fmt maps math math/bits slices sort strconv strings sync") {
		name := path.Base(importPath)
		isDefined := slices.ContainsFunc(j.units, func(u *unit) bool { return slices.Contains(u.Defines, name) })
		if m != asProgram && !isDefined && slices.Contains(j.entry().Uses, name) {
			missing = append(missing, importPath)
		}
	}
	return missing
}

var buildLine = regexp.MustCompile(`(?m)^//(?:go:build| ?\+build) .*`)

// inPackageMain keeps each line of the file where it is.
func inPackageMain(u *unit, imports []string) string {
	clause := "main"
	for _, importPath := range imports {
		clause += fmt.Sprintf("; import %q", importPath)
	}
	if u.Package == "" {
		return "package " + clause + "; " + buildLine.ReplaceAllString(u.text, "")
	}
	header := u.text[:u.PackageEnd-len(u.Package)]
	return buildLine.ReplaceAllString(header, "") + clause + u.text[u.PackageEnd:]
}

// standardSources reads a package of the standard library, if an accepted signature can name it.
func (j *job) standardSources(importPath string) []string {
	if !slices.Contains(signature.Standard, importPath) {
		return nil
	}
	dir := filepath.Join(j.home, "src", importPath)
	found, _ := build.ImportDir(dir, 0) // without it, no signature that names it is accepted
	return readSources(dir, found.GoFiles)
}

func readSources(dir string, names []string) (texts []string) {
	for _, name := range names {
		text, _ := readPlain(filepath.Join(dir, name)) // the build reports it
		texts = append(texts, string(text))
	}
	return texts
}

// goCallee says how the driver calls a function, and notes what that returns. A function with a usual
// name may return anything, as its value is then judged.
func (j *job) goCallee(p signature.Package, name string) (callee, error) {
	s, takesSize := p.Lookup(name)
	class, _ := splitName(j.Func)
	if !takesSize || class != "" || s.Result == signature.Other && j.build.Named {
		e := j.noFunction()
		if class == "" {
			e.Signature = p.Describe(name)
		}
		return callee{}, e
	}
	j.build.Returns = map[signature.Result]Returns{
		signature.Count:  ReturnsCount,
		signature.Board:  ReturnsBoard,
		signature.Boards: ReturnsBoards,
	}[s.Result]
	c := callee{Name: name, IsSequence: s.IsSequence}
	if s.Context {
		c.Adapter = "Context"
	}
	if s.Error {
		c.Adapter += "Error"
	}
	c.Adapter = cmp.Or(c.Adapter, "Plain")
	return c, nil
}
