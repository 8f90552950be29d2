package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/tools/txtar"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/testenv"
)

// hideLandlock makes the kernel seem to lack Landlock, to the processes that the calling test starts.
func hideLandlock(t *testing.T) {
	t.Helper()
	runtime.LockOSThread() // for good, so that the filtered thread ends with the test
	missing := seccomp.SyscallGroup{
		Action: seccomp.ActionTrace, // with no tracer, that is ENOSYS
		Names:  []string{"landlock_create_ruleset"},
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{missing}}
	if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy}); err != nil {
		testenv.Lacks(t, err.Error())
	}
}

func TestMissingTemporaryFolderIsNamed(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "queens", "verify", "main.go")
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir()+"/absent")
	out, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(out), "cannot make a temporary folder") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestClassNeedsASandbox(t *testing.T) {
	testenv.Need(t, "cc")
	t.Chdir(t.TempDir())
	for _, name := range []string{"ada.c", "bob.c"} {
		if err := os.WriteFile(name, []byte("int totalNQueens(int n) { return 10; }"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	hideLandlock(t)
	const refusal, warning = "if you trust them all, add --no-sandbox", "cannot confine programs"
	for _, command := range []string{"verify --sizes 5 ", "compare 5 --solver none --runs 1 "} {
		for _, c := range []struct {
			args, stdout, stderr string
			code                 int
		}{
			{".", "", refusal, 2},
			{"ada.c bob.c", "", refusal, 2},
			{". --no-sandbox", "sandbox: none", "", 0},
			{"ada.c", "sandbox: none", warning, 0},
		} {
			var stdout, stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), "queens", strings.Fields(command+c.args)...)
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			err := cmd.Run()
			report := strings.ToLower(stdout.String())
			says := strings.Contains(report, c.stdout) && strings.Contains(stderr.String(), c.stderr)
			if cmd.ProcessState.ExitCode() != c.code || !says {
				t.Errorf("queens %s: %v, want %+v, got:\n%s\n%s", command, err, c, &stdout, &stderr)
			}
		}
	}
}

// causes are what the report must say of each program in confined.txtar that has no score.
var causes = map[string]string{
	"skipped-terminal":         "terminal",
	"skipped-network":          "it tried to use the network",
	"skipped-log":              "/log",
	"skipped-unchecked-read":   "/data",
	"skipped-unchecked-memory": "System V",
	"crash-files":              "more than 1 GB of files",
}

func TestOnlyOwnFaultCostsAMark(t *testing.T) {
	if box := sandbox.Open(false); box.Level == sandbox.None {
		testenv.Lacks(t, box.String())
	}
	programs, err := txtar.ParseFile("../../testdata/programs/confined.txtar")
	if err != nil {
		t.Fatal(err)
	}
	private := t.TempDir()
	if err := os.WriteFile(filepath.Join(private, "data"), []byte("q"), 0o600); err != nil {
		t.Fatal(err)
	}
	tools := map[string]string{".c": "cc", ".cpp": "c++", ".py": "python3", ".java": "javac"}
	for _, file := range programs.Files {
		t.Run(file.Name, func(t *testing.T) {
			if testing.Short() && file.Name != "ok-tmpfile.c" && file.Name != "skipped-log.c" {
				t.Skip("it takes a while to build and run")
			}
			extension := filepath.Ext(file.Name)
			testenv.Need(t, tools[extension])
			path := filepath.Join(t.TempDir(), file.Name)
			text := bytes.ReplaceAll(file.Data, []byte("PRIVATE"), []byte(private))
			if err := os.WriteFile(path, text, 0o600); err != nil {
				t.Fatal(err)
			}
			row := verifiedRow(t, path)
			verdict, _, _ := strings.Cut(file.Name, "-")
			cause := causes[strings.TrimSuffix(file.Name, extension)]
			hasScore, namesCause := row("score") != "", strings.Contains(row("reason"), cause)
			if row("verdict") != verdict || hasScore == (verdict == "skipped") || !namesCause {
				t.Errorf("%s, with the score %q: %s", row("verdict"), row("score"), row("reason"))
			}
		})
	}
}

// verifiedRow verifies one file at n = 5, and returns its row of the report by the name of a column.
func verifiedRow(t *testing.T, path string) func(column string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "queens", "verify", path, "--sizes", "5", "--format", "csv")
	out, ended := cmd.Output()
	rows, err := csv.NewReader(bytes.NewReader(out)).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatalf("%v, %v: %s", ended, err, out)
	}
	return func(column string) string { return rows[1][slices.Index(rows[0], column)] }
}

func TestLargestBoardIsCheckedWithinItsMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads ten million queens")
	}
	const n, most = 10_000_000, 600e6
	board := make([]byte, 0, 8*n)
	for _, first := range []int64{1, 0} { // the odd columns and then the even ones solve this size
		for column := first; column < n; column += 2 {
			board = append(strconv.AppendInt(board, column, 10), ' ')
		}
	}
	cmd := exec.CommandContext(t.Context(), "queens", "check", strconv.Itoa(n), "--expect", "first")
	cmd.Stdin = bytes.NewReader(board)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %.200s", err, out)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024
	t.Logf("%.0f MB", peak/1e6)
	if peak > most {
		t.Error("it passed the bound")
	}
}
