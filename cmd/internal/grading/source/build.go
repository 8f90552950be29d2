// Package source finds the submissions among somebody's files, and builds and runs each in a sandbox.
// A function is called by a driver: a few lines of ours that are built with it.
//
// [Find] lists the submissions, in find.go, rows.go and project.go. It goes by the outlines of their files,
// and runs none of their code. [Submission.Compile] builds one, by the steps in job.go and with the file
// of its toolchain, such as java.go. A [Build] is then run or called, in run.go.
package source

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

const (
	compileLimit = 2 * time.Minute

	// entryName names the copy of an entry. The user's own name could hide a library, or upset a compiler.
	entryName = "queens_entry"

	// driverName is in the name of each file of a driver, so that an error in one can be told from the user's.
	driverName = "queens_driver"
)

// A Build is a submission that is ready to run. The caller must call Close.
type Build struct {
	Path       string
	Function   string  // the function that a driver calls; empty for a whole program
	Named      bool    // the user named that function
	Counts     bool    // it was chosen for the usual name of a function that counts
	Returns    Returns // as far as its signature tells
	Unjudged   string  // a second function with a usual name, which is not called
	MayBeWhole bool    // it also has code that runs by itself; see [Build.AsProgram]

	tools       *toolchain
	box         *sandbox.Sandbox
	dir         string   // its scratch folder
	ownNames    []string // the paths of copies, each followed by the user's own
	command     []string // runs the whole program
	callCommand []string // runs the driver
	env         []string // for both
	noFunction  *NoFunctionError
}

// A Returns is what a function's signature says that it returns.
type Returns int

// The kinds of result.
const (
	ReturnsUnknown Returns = iota // only the value can tell
	ReturnsCount
	ReturnsBoard
	ReturnsBoards
)

// AsProgram returns a view of a build that is run as a whole program. Closing either closes both.
func (b *Build) AsProgram() *Build {
	view := *b
	view.Function, view.Unjudged, view.Returns = "", "", ReturnsUnknown
	view.Counts, view.MayBeWhole = false, false
	return &view
}

// NoFunction says why no function of a whole program is called.
func (b *Build) NoFunction() *NoFunctionError { return cmp.Or(b.noFunction, &NoFunctionError{}) }

// WarmsUp reports whether its runtime may compile the code while it runs, so that early calls are slower.
func (b *Build) WarmsUp() bool { return b.tools.warmsUp }

// Close removes the scratch folder.
func (b *Build) Close() { sandbox.RemoveScratch(b.dir) }

// newBuild makes the scratch folder.
func (t *toolchain) newBuild(path string, box *sandbox.Sandbox) (*Build, error) {
	dir, err := sandbox.NewScratch("", "queens-build-")
	if err != nil {
		return nil, err
	}
	b := &Build{Path: path, tools: t, box: box, dir: dir}
	b.command, b.callCommand = []string{b.program()}, []string{b.program()}
	if err := os.Mkdir(b.copy(""), 0o700); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

const copiesFolder = "source"

// copy gives the path of a file among the copies.
func (b *Build) copy(name string) string { return filepath.Join(b.dir, copiesFolder, name) }

// program is where a compiler writes its executable.
func (b *Build) program() string { return filepath.Join(b.dir, executable("program")) }

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// write puts texts among the copies, by their names. A compiler may have been there before, so it follows no link out.
func (b *Build) write(files map[string]string) error {
	root, err := os.OpenRoot(b.dir)
	if err != nil {
		return err
	}
	for name, text := range files {
		name = filepath.Join(copiesFolder, name)
		err = cmp.Or(err, root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, []byte(text), 0o600))
	}
	return errors.Join(err, root.Close())
}

//go:embed drivers
var drivers embed.FS

// A callee is what the templates in drivers/ know of the function that they call. Each uses a part of it.
type callee struct {
	Name   string
	Holder string // its class or namespace, as the language spells that
	Static bool
	Named  bool

	Result    string // in C: count, board or boards
	File      string // in JavaScript: the one to load
	Module    string // in Go and Python: the one that it is in
	Outermost string // in Python: the first part of Holder

	Package, Path, Adapter string // in Go
	IsSequence             bool

	Callee  string // in Rust: the expression that names it
	InCrate bool
}

// render gives the text of one part of a driver.
func (c callee) render(file, part string) string {
	var text strings.Builder
	parts := template.Must(template.ParseFS(drivers, "drivers/"+file))
	if err := parts.ExecuteTemplate(&text, part, c); err != nil {
		panic(err) // the templates are fixed, and fail for no callee
	}
	return text.String()
}

// A step is one run of a tool of the toolchain.
type step struct {
	args  []string
	dir   string   // the folder of the copies, if empty
	read  []string // besides the toolchain and the scratch folder
	write []string // besides the scratch folder
	env   []string
}

// run runs a step in the sandbox, and returns its standard output. It is a [*CompileError] if the step fails.
func (b *Build) run(ctx context.Context, s step) ([]byte, error) {
	access := b.access(b.dir, s.env)
	access.Dir, access.Read, access.Write = cmp.Or(s.dir, b.copy("")), append(access.Read, s.read...), s.write
	var output bytes.Buffer
	tool := program.Program{Timeout: compileLimit, MaxOutput: 4 * maxSize}
	result, err := tool.RunDirect(ctx, program.Direct{Args: s.args, Sandbox: b.box, Access: access}, copyTo(&output))
	if err != nil || result.Outcome == program.Finished {
		return output.Bytes(), err
	}
	return output.Bytes(), &CompileError{
		Output:  b.inOwnName(cmp.Or(strings.TrimSpace(result.Stderr), "the compiler was stopped: "+result.Reason)),
		Blocked: b.inOwnName(result.Blocked),
		Refused: b.inOwnName(result.Refused),
		stopped: result.Killed || result.Blocked != "",
	}
}

// compile runs a step that may write the build's program.
func (b *Build) compile(ctx context.Context, s step) error {
	if _, err := b.run(ctx, s); err != nil {
		return err
	}
	return markExecutable(b.program())
}

// markExecutable does what a confined linker may not be able to do.
func markExecutable(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return os.Chmod(path, 0o700)
	}
	return nil
}

func (b *Build) access(scratch string, env []string) sandbox.Access {
	t := b.tools
	return sandbox.Access{
		Scratch: scratch,
		Read:    append(slices.Clip(t.read), b.dir),
		Path:    t.path,
		Env:     slices.Concat(t.env, b.env, env),
	}
}

// inOwnName puts the user's paths for those of the copies.
func (b *Build) inOwnName(message string) string {
	scratch := []string{b.dir + string(filepath.Separator), ""}
	return strings.NewReplacer(slices.Concat(b.ownNames, scratch)...).Replace(message)
}

// asPrefix spells a folder so that the name of a file can follow.
func asPrefix(dir string) string {
	if dir == "." {
		return ""
	}
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
}
