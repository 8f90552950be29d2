package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/testenv"
)

// saveAll makes files below a folder. A text that starts with "-> " makes a link.
func saveAll(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if languageOf(name) == python {
			testenv.Need(t, "python3")
		}
		target, isLink := strings.CutPrefix(text, "-> ")
		if !isLink {
			save(t, dir, name, text)
			continue
		}
		save(t, dir, filepath.ToSlash(filepath.Dir(name))+"/", "")
		if os.Symlink(strings.TrimSpace(target), filepath.Join(dir, name)) != nil {
			t.Skip("links cannot be made here")
		}
	}
}

// class makes the folder "class" in a new working folder.
func class(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	save(t, ".", "private.py", "print('secret')")
	saveAll(t, "class", files)
}

// rows gives a line for each submission, without the name of the class's folder.
func rows(t *testing.T, funcs []string, paths ...string) string {
	t.Helper()
	all, err := Find(t.Context(), paths, funcs, nil)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, s := range all {
		line := strings.Join(append([]string{s.Name()}, s.Beside...), " + ")
		if s.Skipped != "" {
			line += ": " + s.Skipped
		}
		lines = append(lines, strings.ReplaceAll(filepath.ToSlash(line), "class/", ""))
	}
	return strings.Join(lines, "\n")
}

// byFolder sorts the files of an archive by the first part of their names.
func byFolder(t *testing.T, name string) map[string]map[string]string {
	t.Helper()
	folders := map[string]map[string]string{}
	for _, file := range archive(t, name) {
		folder, inside, _ := strings.Cut(file.Name, "/")
		if folders[folder] == nil {
			folders[folder] = map[string]string{}
		}
		folders[folder][inside] = string(file.Data)
	}
	return folders
}

// taken removes a file from the others, and returns its text.
func taken(files map[string]string, name string) string {
	text := strings.TrimSpace(files[name])
	delete(files, name)
	return text
}

func TestRows(t *testing.T) {
	for name, files := range byFolder(t, "rows") {
		t.Run(name, func(t *testing.T) {
			want, funcs := taken(files, "ROWS"), strings.Fields(taken(files, "FUNCS"))
			class(t, files)
			if got := rows(t, funcs, "class"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestNamedPaths(t *testing.T) {
	class(t, map[string]string{
		"main.py": "import rules\nprint(2)", "rules.py": "x = 1", "q.ipynb": "{}", "bob/": "",
		"link.py": "-> ../private.py", "notes/README.md": "x",
	})
	endings := strings.Join(Extensions(), ", ")
	for paths, want := range map[string]string{
		"main.py":                  "main.py + rules.py",
		"rules.py main.py main.py": "main.py + rules.py",
		"link.py":                  "link.py",
		"q.ipynb":                  "class/q.ipynb does not end in " + endings,
		"notes":                    "class/notes has no file that ends in " + endings,

		"bob link.py": "bob: the folder is empty\nlink.py: it is a link that leaves its folder, and is not followed",
	} {
		if got := rows(t, nil, strings.Fields("class/"+strings.ReplaceAll(paths, " ", " class/"))...); got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestANameHoldsNoCode(t *testing.T) {
	for _, name := range []string{"", "f()", `f"); x("`, "a.b.c", "1st", "a b", "f\n"} {
		if got := rows(t, []string{name}, "."); !strings.Contains(got, "is no name of a function") {
			t.Errorf("%q: %s", name, got)
		}
	}
}

func TestPackageIsOneRow(t *testing.T) {
	class(t, map[string]string{
		"twelve/queens_unrolled.go":     testSolver,
		"twelve/queens_kernels_amd64.s": testMark,
		"twelve/doc.go":                 "package twelve\nfunc Mine(n int) int { return 0 }",
	})
	inFolder := map[string]bool{"class": true, "class/twelve": false, "class/twelve/queens_unrolled.go": false}
	for path, want := range inFolder {
		all, err := Find(t.Context(), []string{path}, nil, nil)
		if err != nil || len(all) != 1 || all[0].Package == nil || all[0].InFolder != want {
			t.Errorf("%s: %+v, %v", path, all, err)
		}
	}
	if got := rows(t, []string{"Mine"}, "class/twelve"); got != "twelve\ntwelve/doc.go:Mine" {
		t.Errorf("a function beside the package gives %q", got)
	}
}
