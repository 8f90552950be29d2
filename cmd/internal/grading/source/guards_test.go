//go:build unix

package source_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/testenv"
)

func confining(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the compilers")
	}
	box := sandbox.Open(false)
	if box.Level == sandbox.None {
		testenv.Lacks(t, box.String())
	}
	return box
}

func saved(t *testing.T, dir, name string, text []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// programsNamed returns the files of guards.txtar that have a name, with any ending.
func programsNamed(t *testing.T, name string) (files []txtar.File) {
	t.Helper()
	archive, err := txtar.ParseFile("../../../../testdata/programs/guards.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		if strings.HasPrefix(file.Name, name+".") {
			files = append(files, file)
		}
	}
	return files
}

// build returns the error of a file that does not compile.
func build(t *testing.T, path string, box *sandbox.Sandbox) (*source.Build, error) {
	t.Helper()
	b, err := source.Submission{Path: path}.Compile(t.Context(), source.Options{Sandbox: box})
	if errors.As(err, new(*source.MissingToolError)) {
		testenv.Lacks(t, err.Error())
	}
	if err == nil {
		t.Cleanup(b.Close)
	}
	return b, err
}

// A guard is something that a program of guards.txtar can do only without the sandbox.
type guard struct {
	name, act, target string
	blocked           string // the start of what the message must say, where that can be known
	gap               string // how a partial level admits that the guard is missing
}

func (g guard) isCap() bool { return strings.Contains(g.blocked, "more than") }

// smallCaps are what the guards' programs pass.
var smallCaps = sandbox.Limits{Memory: 150 << 20, Processes: 8, Files: 2 << 20}

// guards sets up a file, a server and a process for the programs to reach.
func guards(t *testing.T) []guard {
	private := saved(t, t.TempDir(), "private", []byte("secret"))
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	_, port, _ := net.SplitHostPort(server.Addr().String())
	other := exec.Command("sleep", "600")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = other.Process.Kill(), other.Wait() })
	t.Setenv("QUEENS_TEST_SECRET", "secret")
	network := "it tried to use the network"
	if runtime.GOOS != "linux" { // elsewhere its error is that of any refusal
		network = "it tried"
	}
	return []guard{
		{"read", "read", private, "it tried to use " + private, ""},
		{"write", "write", private + "2", "it tried to use " + private + "2", ""},
		{"connect", "connect", port, network, "network"},
		{"environment", "environment", "QUEENS_TEST_SECRET", "", ""},
		{"chmod", "shell", "chmod 600 " + program.Quote(private), "it tried", "modes"},
		{"signal", "shell", fmt.Sprint("kill -0 ", other.Process.Pid), "it tried", "signal"},
		{"memory", "memory", "300", "it used more than 150 MB of memory", ""},
		{"files", "files", "6", "it wrote more than 2 MB of files", ""},
		{"processes", "shell", strings.Repeat("sleep 20 >/dev/null 2>&1 & ", 16), "it ran more than 8 processes", ""},
	}
}

// perform runs a program of guards.txtar, which then waits for so many seconds.
func perform(t *testing.T, b *source.Build, act, target, seconds string) (string, program.Result) {
	t.Helper()
	var out strings.Builder
	run, err := b.RunWith(t.Context(), program.Program{}, []string{act, target, seconds}, "", func(r io.Reader) error {
		_, err := io.Copy(&out, r)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), run.Result
}

func (g guard) try(t *testing.T, confined, free *source.Build) {
	t.Helper()
	seconds := "0"
	if g.isCap() { // the watch needs time to see it
		seconds = "20"
	}
	out, result := perform(t, confined, g.act, g.target, seconds)
	stopped := out == "" && result.Outcome == program.Crashed && strings.HasPrefix(result.Blocked, g.blocked)
	isExcused := g.blocked != "" && !g.isCap()
	if !stopped || (result.Refused != "") != isExcused {
		t.Errorf("%s, confined: %q, %+v", g.name, out, result)
	}
	if out, result := perform(t, free, g.act, g.target, "0"); out != "done\n" || result.Blocked != "" {
		t.Errorf("%s, unconfined: %q, %+v", g.name, out, result)
	}
}

func TestEachGuardInEachLanguage(t *testing.T) {
	strongest, all, dir := confining(t), guards(t), t.TempDir()
	for _, file := range programsNamed(t, "guards") {
		if file.Name == "guards.c" {
			saved(t, dir, "guards.inc", file.Data)
		}
		path := saved(t, dir, file.Name, file.Data)
		t.Run(file.Name, func(t *testing.T) {
			box := *strongest
			confined, errConfined := build(t, path, &box)
			free, errFree := build(t, path, sandbox.Open(true))
			if err := errors.Join(errConfined, errFree); err != nil {
				t.Fatal(err)
			}
			box.Limits = smallCaps // a compiler needs more
			if out, result := perform(t, confined, "write", "own", "0"); out != "done\n" {
				t.Fatalf("it cannot write its own folder: %+v", result)
			}
			for _, g := range all {
				if g.gap != "" && strings.Contains(box.String(), g.gap) {
					t.Logf("%s is not tried: %s", g.name, &box)
					continue
				}
				g.try(t, confined, free)
			}
			if runtime.GOOS == "linux" && (leavesProcess(t, confined) || !leavesProcess(t, free)) {
				t.Error("a process must outlive the run only without the sandbox")
			}
		})
	}
}

// leavesProcess has a child try to leave the group, and stay on in any case.
func leavesProcess(t *testing.T, b *source.Build) bool {
	t.Helper()
	testenv.Need(t, "setsid")
	const stay = `sh -c 'echo $$; exec sleep 20 >/dev/null 2>&1'`
	out, result := perform(t, b, "shell", "echo $(if setsid true; then setsid "+stay+" & else "+stay+" & fi)", "0")
	var pid int
	if _, err := fmt.Sscan(out, &pid); err != nil {
		t.Fatalf("%q, %+v", out, result)
	}
	group, err := syscall.Getpgid(pid)
	if err == nil && group == pid {
		return syscall.Kill(pid, syscall.SIGKILL) == nil
	}
	for range 1000 { // it has been killed, and takes a moment to end
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil || bytes.Contains(status, []byte("zombie")) {
			return false
		}
		time.Sleep(10 * time.Millisecond)
	}
	return true
}

func TestCompilerCannotQuoteAPrivateFile(t *testing.T) {
	box := confining(t)
	private := saved(t, t.TempDir(), "private.h", []byte("the_secret x;\n"))
	refusal := "it tried to use " + private
	for _, file := range programsNamed(t, "leak") {
		t.Run(file.Name, func(t *testing.T) {
			path := saved(t, t.TempDir(), file.Name, bytes.ReplaceAll(file.Data, []byte("PRIVATE"), []byte(private)))
			_, err := build(t, path, box)
			confined, ok := errors.AsType[*source.CompileError](err)
			if !ok || strings.Contains(confined.Output, "the_secret") || confined.Refused != refusal {
				t.Errorf("confined: %#v", err)
			}
			_, err = build(t, path, sandbox.Open(true))
			free, ok := errors.AsType[*source.CompileError](err)
			if !ok || !strings.Contains(free.Output, "the_secret") {
				t.Errorf("unconfined: %#v", err)
			}
		})
	}
}
