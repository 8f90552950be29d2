package source

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/testenv"
)

func archive(t *testing.T, name string) []txtar.File {
	t.Helper()
	a, err := txtar.ParseFile("../../../../testdata/programs/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	return a.Files
}

// save writes a file below dir, or makes a folder if the name ends in a slash.
func save(t *testing.T, dir, name, text string) string {
	t.Helper()
	file := filepath.Join(dir, name)
	err := os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o700)
	if err == nil && !strings.HasSuffix(name, "/") {
		err = os.WriteFile(file, []byte(text), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// needToolchain skips a test that would run a compiler, if it must be quick or the machine has none.
func needToolchain(t *testing.T, file string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs a compiler")
	}
	testenv.Need(t, languageOf(file).tools[0])
}

func compiled(t *testing.T, file string, opts Options) *Build {
	t.Helper()
	b, err := Submission{Path: file}.Compile(t.Context(), opts)
	if refused, ok := errors.AsType[*CompileError](err); ok {
		t.Fatal(refused.Output)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// answer gives what a build prints or returns for size n.
func answer(t *testing.T, b *Build, n int) string {
	t.Helper()
	if b.Function != "" {
		calls, result, err := b.Call(t.Context(), program.Program{}, []int{1, n}, 0)
		if err != nil || len(calls) != 2 {
			t.Fatalf("%+v, %v", result, err)
		}
		return string(calls[1].Answer)
	}
	var out bytes.Buffer
	result, err := b.Run(t.Context(), program.Program{}, n, copyTo(&out))
	if err != nil || result.Outcome != program.Finished && b.ExitOf(result) == Failed {
		t.Fatalf("%+v, %v", result, err)
	}
	return strings.TrimSpace(out.String())
}

func TestLanguages(t *testing.T) {
	atFour := map[string]string{
		"list":  `^\.Q\.{5}QQ\.{5}Q\.{3}Q\.Q\.{6}Q\.Q\.\.$`,
		"count": `^2$`,
		"whole": `^(?:2|13022031)$`,
	}
	for _, file := range archive(t, "languages") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			needToolchain(t, file.Name)
			name := "it's $(a) -name " + file.Name
			saved := save(t, t.TempDir(), name, "\ufeff"+strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
			if want, ok := atFour[stemOf(file.Name)]; ok {
				got := answer(t, compiled(t, saved, Options{}), 4)
				if !regexp.MustCompile(want).MatchString(regexp.MustCompile(`[^\d.Q]`).ReplaceAllString(got, "")) {
					t.Errorf("got %s", got)
				}
				return
			}
			_, err := Submission{Path: saved}.Compile(t.Context(), Options{})
			refused, ok := errors.AsType[*CompileError](err)
			if !ok || !strings.Contains(refused.Output, name) || strings.Contains(refused.Output, "queens") {
				t.Errorf("got %#v, want a compile error that names the file", err)
			}
		})
	}
}

func TestEveryLanguageHasItsTests(t *testing.T) {
	files := slices.Concat(archive(t, "languages"), archive(t, "guards"),
		archive(t, "submissions"), archive(t, "functions"))
	for _, l := range languages {
		for _, kind := range []string{`^(list|count)\.`, `^broken\.`, `^guards\.`, `(?i)/main\.`, `^(?i)variants\.`} {
			if !slices.ContainsFunc(files, func(f txtar.File) bool {
				return languageOf(f.Name) == l && regexp.MustCompile(kind).MatchString(f.Name)
			}) {
				t.Errorf("%s has no file like %s", l.name, kind)
			}
		}
	}
}

func TestSubmissionsOfSeveralFilesAndDialects(t *testing.T) {
	needToolchain(t, "a.py")
	class := t.TempDir()
	var entries []string
	for _, file := range archive(t, "submissions") {
		saved := save(t, class, file.Name, strings.ReplaceAll(string(file.Data), "é", "\xe9"))
		if strings.EqualFold(stemOf(path.Base(file.Name)), "main") {
			entries = append(entries, saved)
		}
	}
	all, err := Find(t.Context(), []string{class}, nil, nil)
	if err != nil || len(all) != len(entries) {
		t.Errorf("%d submissions give the rows %+v, %v", len(entries), all, err)
	}
	for _, entry := range entries {
		name := filepath.Base(filepath.Dir(entry))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needToolchain(t, entry)
			if name == "js require" && runtime.GOOS == "windows" {
				t.Skip("it reads /dev/stdin")
			}
			if name == "rust 2024" && !hasLetChains() {
				t.Skip("rustc is older than 1.88")
			}
			if got := answer(t, compiled(t, entry, Options{}), 6); got != "4" {
				t.Errorf("got %q, want 4", got)
			}
		})
	}
}

func TestAnotherStudentsFileSpoilsNothing(t *testing.T) {
	needToolchain(t, "ada.c")
	dir := t.TempDir()
	save(t, dir, "bob.c", "int abs(int n) { return missing; }")
	ada := save(t, dir, "ada.c", "int totalNQueens(int n) { return abs(2 - n); }")
	if got := answer(t, compiled(t, ada, Options{}), 6); got != "4" {
		t.Errorf("got %q", got)
	}
}

func hasLetChains() bool {
	version, _ := exec.Command("rustc", "--version").Output()
	return regexp.MustCompile(`^rustc 1\.(?:8[89]|9\d|\d{3})\.`).Match(version)
}

func needSandbox(t *testing.T) {
	t.Helper()
	if box := sandbox.Open(false); box.Level == sandbox.None {
		testenv.Lacks(t, box.String())
	}
}
