//go:build unix

package source

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

func needSandbox(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	box := sandbox.Open(false)
	if box.Level == sandbox.None {
		t.Skip(box)
	}
	return box
}

// A guard is something that a program of guards.txtar can do only without the sandbox.
type guard struct {
	name, act, target string
	blocked           string // the start of what the message must say, where that can be known
	gap               string // how a partial level admits that the guard is missing
}

// guards sets up a file, a server and a process for the programs to reach.
func guards(t *testing.T) []guard {
	private := save(t, t.TempDir(), "private", "secret")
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
		{"processes", "shell", "for i in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; do sleep 20 >/dev/null 2>&1 & done", "it ran more than 8 processes", ""},
	}
}

// perform runs a program of guards.txtar, which then waits for so many seconds.
func perform(t *testing.T, b *Build, box *sandbox.Sandbox, act, target string, seconds int) (string, program.Result) {
	t.Helper()
	view := *b
	view.box, view.command = box, slices.Concat(b.command, []string{act, target, strconv.Itoa(seconds)})
	var out bytes.Buffer
	result, err := view.Run(t.Context(), program.Program{}, 0, copyTo(&out))
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), result
}

func TestEachGuardInEachLanguage(t *testing.T) {
	box, free, all := needSandbox(t), sandbox.Open(true), guards(t)
	box.Limits = sandbox.Limits{Memory: 150 << 20, Processes: 8, Files: 2 << 20}
	dir := t.TempDir()
	for _, file := range archive(t, "guards") {
		if stemOf(file.Name) != "guards" {
			continue
		}
		if file.Name == "guards.c" {
			save(t, dir, "guards.inc", string(file.Data))
		}
		saved := save(t, dir, file.Name, string(file.Data))
		t.Run(file.Name, func(t *testing.T) {
			needToolchain(t, saved)
			b := compiled(t, saved, Options{})
			if out, result := perform(t, b, box, "write", "own", 0); out != "done\n" {
				t.Fatalf("it cannot write its own folder: %+v", result)
			}
			for _, g := range all {
				if g.gap != "" && strings.Contains(box.String(), g.gap) {
					t.Logf("%s is not tried: %s", g.name, box)
					continue
				}
				seconds := 0
				if strings.Contains(g.blocked, "more than") { // the watch needs time to see it
					seconds = 20
				}
				if out, result := perform(t, b, box, g.act, g.target, seconds); out != "" || result.Outcome != program.Crashed || !strings.HasPrefix(result.Blocked, g.blocked) {
					t.Errorf("%s, confined: %q, %+v", g.name, out, result)
				}
				if out, result := perform(t, b, free, g.act, g.target, 0); out != "done\n" || result.Blocked != "" {
					t.Errorf("%s, unconfined: %q, %+v", g.name, out, result)
				}
			}
			if _, err := exec.LookPath("setsid"); err == nil && !strings.Contains(box.String(), "behind") {
				if leavesProcess(t, b, box) || !leavesProcess(t, b, free) {
					t.Error("a process must outlive the run only without the sandbox")
				}
			}
		})
	}
}

// leavesProcess has a child try to leave the group, and stay on in any case.
func leavesProcess(t *testing.T, b *Build, box *sandbox.Sandbox) bool {
	t.Helper()
	const stay = `sh -c 'echo $$; exec sleep 20 >/dev/null 2>&1'`
	out, result := perform(t, b, box, "shell", "echo $(if setsid true; then setsid "+stay+" & else "+stay+" & fi)", 0)
	var pid int
	if _, err := fmt.Sscan(out, &pid); err != nil {
		t.Fatalf("%q, %+v", out, result)
	}
	group, err := syscall.Getpgid(pid)
	if err == nil && group == pid {
		return syscall.Kill(pid, syscall.SIGKILL) == nil
	}
	for range 1000 { // it has been killed, and takes a moment to end
		if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); err != nil || bytes.Contains(status, []byte("zombie")) {
			return false
		}
		time.Sleep(10 * time.Millisecond)
	}
	return true
}

func TestCompilerCannotQuoteAPrivateFile(t *testing.T) {
	needSandbox(t)
	private := save(t, t.TempDir(), "private.h", "the_secret x;\n")
	for _, file := range archive(t, "guards") {
		if stemOf(file.Name) != "leak" {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			needToolchain(t, file.Name)
			saved := save(t, t.TempDir(), file.Name, strings.ReplaceAll(string(file.Data), "PRIVATE", private))
			for _, off := range []bool{false, true} {
				_, err := Compile(t.Context(), saved, Options{Sandbox: sandbox.Open(off)})
				refused, ok := errors.AsType[*CompileError](err)
				if !ok || strings.Contains(refused.Output, "the_secret") != off || !off && refused.Blocked != "it tried to use "+private {
					t.Errorf("with the sandbox off %v: %#v", off, err)
				}
			}
		})
	}
}

func TestAnswersAreNotReadThroughALink(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(save(t, t.TempDir(), "private", "8 1 secret\n"), filepath.Join(dir, "calls")); err != nil {
		t.Fatal(err)
	}
	if calls, err := readCalls(dir); calls != nil || err != nil {
		t.Errorf("%+v, %v", calls, err)
	}
}

func TestModuleIsNotReadThroughALink(t *testing.T) {
	needToolchain(t, "a.go")
	dir := folderWith(t, map[string]string{"queens_sizes.go": testSolver, "queens_cpu.go": testMark + "package twelve\nimport _ \"golang.org/x/sys/cpu\""})
	if err := os.Symlink(save(t, t.TempDir(), "private", "the_secret\n"), filepath.Join(dir, "go.mod")); err != nil {
		t.Fatal(err)
	}
	if _, err := packageAt(t, dir).Compile(t.Context(), Options{}); err == nil || !strings.Contains(err.Error(), "is a link") {
		t.Errorf("got %v", err)
	}
}
