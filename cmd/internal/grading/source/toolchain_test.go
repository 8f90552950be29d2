//go:build unix

package source

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

func TestStubIsNoToolchain(t *testing.T) {
	for _, c := range []struct{ file, tool, stub, want string }{
		{"a.rs", "other", "", "Rust needs rustc, which is not on the PATH"},
		{"a.rs", "rustc", "echo 'error: no default toolchain' >&2; exit 1", "no default toolchain"},
		{"a.java", "javac", "echo 'Unable to locate a Java Runtime.' >&2; exit 1", "Unable to locate"},
		{"a.py", "python3", "exit 0", `it printed ""`},
		{"a.c", "cc", "exit 0", "cannot build and run a trivial program"},
	} {
		dir := t.TempDir()
		save(t, dir, "bin/"+c.tool, "#!/bin/sh\n"+c.stub)
		t.Setenv("PATH", filepath.Join(dir, "bin"))
		_, err := Submission{Path: save(t, dir, c.file, "right")}.Compile(t.Context(), Options{})
		missing, ok := errors.AsType[*MissingToolError](err)
		if !ok || !strings.Contains(err.Error(), c.want) || missing.Blocked != "" {
			t.Errorf("%s: got %#v, want %s", c.tool, err, c.want)
		}
	}
}

// pythonProgram gives the program behind the python3 on the PATH.
func pythonProgram(t *testing.T) string {
	t.Helper()
	needToolchain(t, "a.py")
	tools, err := toolchainOf(t.Context(), languageOf("a.py"), nil)
	if err != nil {
		t.Fatal(err)
	}
	return program.Quote(tools.tool)
}

func TestShimIsAskedAndStubIsPassedOver(t *testing.T) {
	python, dir := pythonProgram(t), t.TempDir()
	save(t, dir, "shims/python3", "#!/bin/sh\nexit 49")
	save(t, dir, "shims/python", "#!/bin/sh\n. "+program.Quote(save(t, dir, "version", "exec "+python+` "$@"`)))
	t.Setenv("PATH", filepath.Join(dir, "shims"))
	t.Setenv("TMPDIR", ".")
	t.Chdir(dir)
	file := save(t, dir, "a.py", "print(int(input()) - 2)")
	if got := answer(t, compiled(t, file, Options{}), 6); got != "4" {
		t.Errorf("got %q", got)
	}
}

func TestToolchainThatTheSandboxStops(t *testing.T) {
	needToolchain(t, "a.c")
	needSandbox(t)
	dir := t.TempDir()
	settings := save(t, dir, "settings", "PATH="+program.Quote(os.Getenv("PATH")))
	save(t, dir, "bin/cc", "#!/bin/sh\nset -e\n. "+program.Quote(settings)+"\nexport PATH\nexec cc \"$@\"")
	t.Setenv("PATH", filepath.Join(dir, "bin"))
	file := save(t, dir, "a.c", "int totalNQueens(int n) { return n - 2; }")
	_, err := Submission{Path: file}.Compile(t.Context(), Options{})
	if missing, ok := errors.AsType[*MissingToolError](err); !ok || missing.Blocked != "it tried to use "+settings {
		t.Errorf("got %#v", err)
	}
	if got := answer(t, compiled(t, file, Options{Sandbox: sandbox.Open(true)}), 6); got != "4" {
		t.Errorf("unconfined, got %q", got)
	}
}

func TestUsersGoSettingsAreIgnored(t *testing.T) {
	needToolchain(t, "a.go")
	dir := t.TempDir()
	t.Setenv("PATH", os.Getenv("PATH")+":"+dir) // so that the toolchain is sought anew
	t.Setenv("GOENV", save(t, dir, "env", "GOARCH=mips\nGOFLAGS=-nonsense\n"))
	t.Setenv("GOOS", "plan9")
	file := save(t, dir, "a.go", "func totalNQueens(n int) int { return n - 2 }")
	for _, off := range []bool{false, true} {
		if got := answer(t, compiled(t, file, Options{Sandbox: sandbox.Open(off)}), 6); got != "4" {
			t.Errorf("got %q", got)
		}
	}
}

func TestBuildCannotWriteTheSharedCache(t *testing.T) {
	needToolchain(t, "a.go")
	needSandbox(t)
	tools, err := toolchainOf(t.Context(), languageOf("a.go"), nil)
	if err != nil {
		t.Fatal(err)
	}
	own := *tools
	own.goPaths.buildCache = t.TempDir()
	entry := save(t, own.goPaths.buildCache, "00/entry", "")
	for _, off := range []bool{false, true} {
		b, err := own.newBuild("a.go", sandbox.Open(off))
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		s := b.goStep()
		s.args = []string{"/bin/sh", "-c", `cat "$GOCACHE/00/entry"`}
		if err := b.compile(t.Context(), s); err != nil {
			t.Errorf("the build cannot read the cache: %v", err)
		}
		s.args[2] = "echo spoiled >" + program.Quote(entry)
		if err := b.compile(t.Context(), s); (err == nil) != off {
			t.Errorf("%s: writing to the cache gives %v", b.box, err)
		}
	}
}
