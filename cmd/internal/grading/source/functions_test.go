package source

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/testenv"
)

// outcome builds a submission, and says what it answers for n = 4, or why it does not.
func outcome(t *testing.T, s Submission) string {
	t.Helper()
	if s.Skipped != "" {
		return "skipped: " + s.Skipped
	}
	b, err := s.Compile(t.Context(), Options{})
	switch {
	case errors.As(err, new(*CompileError)):
		return "compile error: " + err.Error()
	case errors.As(err, new(*NoFunctionError)):
		return "no function: " + err.Error()
	case err != nil:
		return "skipped: " + err.Error()
	}
	defer b.Close()
	if b.Function == "" {
		return answer(t, b, 4)
	}
	calls, result, err := b.Call(t.Context(), program.Program{}, []int{2, 4}, 0)
	if err != nil || len(calls) != 2 {
		return fmt.Sprintf("crash: %s %v", result.LastError(), err)
	}
	kinds := map[Returns]string{ReturnsCount: "count ", ReturnsBoard: "board ", ReturnsBoards: "boards "}
	text := kinds[b.Returns] + strings.ReplaceAll(string(calls[1].Answer), " ", "")
	if b.MayBeWhole {
		text += ", and as a program " + answer(t, b.AsProgram(), 4)
	}
	return text
}

// fits reports whether a text is like a pattern, in which "…" stands for anything.
func fits(text, pattern string) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*")
	return regexp.MustCompile(`(?s)^` + expression + `$`).MatchString(text)
}

var expectation = regexp.MustCompile(`(?m)^(?://|#) (\S+) => (.*)`)

func TestNamedFunctions(t *testing.T) {
	for _, file := range archive(t, "functions") {
		for _, match := range expectation.FindAllStringSubmatch(string(file.Data), -1) {
			name, want := match[1], match[2]
			t.Run(file.Name+" "+name, func(t *testing.T) {
				t.Parallel()
				needToolchain(t, file.Name)
				s := Submission{Path: save(t, t.TempDir(), file.Name, string(file.Data)), Func: strings.Trim(name, "-")}
				got := outcome(t, s)
				if strings.HasPrefix(got, "skipped: it uses OpenMP") { // clang comes without it
					testenv.Lacks(t, got)
				}
				if !fits(got, want) {
					t.Errorf("got  %s\nwant %s", got, want)
				}
			})
		}
	}
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, errRead := os.ReadFile(path)
			files[path], err = string(text), errRead
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// outcomes gives a line for each row of the paths below dir.
func outcomes(t *testing.T, dir string, paths, funcs []string) string {
	t.Helper()
	paths = mapped(paths, func(path string) string { return filepath.Join(dir, path) })
	all, err := Find(t.Context(), paths, funcs, nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, s := range all {
		lines = append(lines, s.Name()+" => "+outcome(t, s))
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(lines, "\n"), asPrefix(dir), ""))
}

func TestProjects(t *testing.T) {
	for name, files := range byFolder(t, "projects") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cases := strings.Split(taken(files, "CASES"), "\n\n")
			for _, name := range slices.Sorted(maps.Keys(files)) {
				switch {
				case languageOf(name) != nil:
					needToolchain(t, name)
				case cLanguage.isHeader(name):
					needToolchain(t, "a.c")
				case filepath.Base(name) == cargoFile:
					testenv.Need(t, "cargo")
				}
			}
			dir := t.TempDir()
			saveAll(t, dir, files)
			before := contents(t, dir)
			for _, c := range cases {
				command, want, _ := strings.Cut(c, "\n")
				paths, funcs, _ := strings.Cut(command, " --func ")
				if strings.Contains(want, "sandbox") {
					needSandbox(t)
				}
				if got := outcomes(t, dir, strings.Fields(paths), strings.Fields(funcs)); !fits(got, want) {
					t.Errorf("%s gives\n%s\nwant\n%s", command, got, want)
				}
			}
			if !maps.Equal(before, contents(t, dir)) {
				t.Error("a file was changed")
			}
		})
	}
}
