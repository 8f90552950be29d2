package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// class makes a folder of files. A text that starts with "-> " makes a link.
func class(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	save(t, ".", "private.py", "print('secret')")
	for name, text := range files {
		if target, isLink := strings.CutPrefix(text, "-> "); !isLink {
			save(t, "class", name, text)
		} else if save(t, "class", filepath.ToSlash(filepath.Dir(name))+"/", ""); os.Symlink(target, filepath.Join("class", name)) != nil {
			t.Skip("links cannot be made here")
		}
	}
}

// rows gives a line for each submission, without the name of the class's folder.
func rows(t *testing.T, paths ...string) string {
	t.Helper()
	all, err := Submissions(paths)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, s := range all {
		line := strings.Join(append([]string{s.Path}, s.Beside...), " + ")
		if s.Skipped != "" {
			line += ": " + s.Skipped
		}
		lines = append(lines, strings.ReplaceAll(filepath.ToSlash(line), "class/", ""))
	}
	return strings.Join(lines, "\n")
}

func TestSubmissions(t *testing.T) {
	const (
		whole    = "print(2)"
		helper   = "def safe(): return True"
		javaMain = "class Main { public static void main(String[] a) { new Board(); } }"
		leaves   = ": it is a link that leaves its folder, and is not followed"
	)
	for name, c := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"a helper has no row": {map[string]string{"ada/main.py": "import os, rules\n" + whole, "ada/rules.py": helper, "ada/unused.py": helper},
			[]string{"ada/main.py + ada/rules.py", "ada/unused.py"}},
		"a solver keeps its row": {map[string]string{"bob.py": "import ada, cyd\n" + whole, "ada.py": whole, "cyd.py": "def totalNQueens(n): return 2"},
			[]string{"ada.py", "bob.py + ada.py + cyd.py", "cyd.py"}},
		"helpers that name each other": {map[string]string{"a.py": "import b", "b.py": "import a"}, []string{"a.py + b.py"}},
		"a comment names nothing":      {map[string]string{"a.py": "'''\nimport b\n'''\n" + whole, "b.py": helper}, []string{"a.py", "b.py"}},
		"a library is not replaced":    {map[string]string{"a.py": "import random\n" + whole, "random.py": helper}, []string{"a.py", "random.py"}},
		"a helper with the function's name": {map[string]string{"Main.java": javaMain, "Board.java": "class Board { void solveNQueens(int n) {} }"},
			[]string{"Main.java + Board.java"}},
		"a class of its own": {map[string]string{"Main.java": javaMain + " class Board {}", "Board.java": "class Board {}"}, []string{"Board.java", "Main.java"}},
		"another student's function": {map[string]string{
			"ada.go": "func main() { f := func(count int) {} }", "bob.go": "func count() {}\nfunc totalNQueens(n int) int {}",
			"cyd.c": "int main() { safe(); }", "dan.c": "int safe() {} int main() {}"}, []string{"ada.go", "bob.go", "cyd.c", "dan.c"}},
		"files that a platform renamed": {map[string]string{"ada_Main.java": javaMain, "ada_Board.java": "class Board {}", "bob_Main.java": javaMain, "bob_Board.java": "class Board {}"},
			[]string{"ada_Main.java + ada_Board.java", "bob_Main.java + bob_Board.java"}},
		"a function with no header": {map[string]string{"main.c": "int go(void); int main() { go(); }", "search.c": "int go(void) {}"}, []string{"main.c + search.c"}},
		"only what is beside it": {map[string]string{"ada/a.c": "#include \"../bob/b.h\"\n#include \"marks.csv\"\nint main() {}", "ada/marks.csv": "A", "bob/b.h": "int b;"},
			[]string{"ada/a.c", "bob: the folder has no source file, only b.h"}},
		"a project's headers": {map[string]string{"ada/src/a.c": "#include \"a.h\"\n#include \"../b.h\"\nint main() {}", "ada/include/a.h": "int a;", "ada/b.h": "int b;",
			"bob/src/a.c": "#include \"a.h\"\nint main() {}", "bob/include": "-> ../ada/include",
			"cyd/a.c": "#include \"../include/a.h\"\nint main() {}", "include/a.h": "int a;"},
			[]string{"ada/src/a.c + ada/include/a.h", "bob/include" + leaves, "bob/src/a.c", "cyd/a.c"}},
		"what cannot be built": {map[string]string{"ada/q.ipynb": "{}", "ada/README.md": "", "bob/q.zip": "PK", "cyd/q.rb": "p 2", "dan/": "", "eve/a/essay.pdf": "%", "fay/q.py": "", "gus.pdf": "%"},
			[]string{"ada/q.ipynb: it is a notebook: export its code as a source file", "bob/q.zip: it is an archive: unpack it",
				"cyd/q.rb: it is in a language that is not built here (.rb)", "dan: the folder is empty", "eve/a: the folder has no source file, only essay.pdf",
				"fay/q.py: it is empty", "gus.pdf: it is no source file of a known language"}},
		"litter": {map[string]string{"__MACOSX/ada/._q.py": "x", ".DS_Store": "x", "index.html": "x", "README.txt": "x", "ada/q.py": whole, "ada/q.ipynb": "{}",
			"ada/README": "x", "ada/setup.py": "setup()", "ada/essay.pdf": "%", "ada/pictures/board.png": "x", "ada/venv/pyvenv.cfg": "x", "ada/venv/lib/six.py": whole,
			"ada/test_q.py": "import unittest, q\nunittest.main()", "bob/src/q.py": whole, "bob/docs/essay.pdf": "%", "bob/essay.pdf": "%"},
			[]string{"ada/q.py", "bob/src/q.py"}},
		"a folder around the class": {map[string]string{"week3/ada/q.py": whole, "week3/bob/": ""}, []string{"week3/ada/q.py", "week3/bob: the folder is empty"}},
		"links": {map[string]string{"ada/old/q.py": whole, "ada/q.py": "-> old/q.py", "bob/q.py": "-> ../ada/old/q.py", "cyd.py": "-> ../private.py",
			"dan": "-> ..", "eve/q.py": "import rules\n" + whole, "eve/rules.py": "-> ../../private.py"},
			[]string{"ada/old/q.py", "ada/q.py", "bob/q.py" + leaves, "cyd.py" + leaves, "dan" + leaves, "eve/q.py", "eve/rules.py" + leaves}},
		"nothing at all": {map[string]string{"README.md": "x"}, []string{"class has no file that ends in " + strings.Join(Extensions(), ", ")}},
	} {
		t.Run(name, func(t *testing.T) {
			class(t, c.files)
			if got, want := rows(t, "class"), strings.Join(c.want, "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestNamedPaths(t *testing.T) {
	class(t, map[string]string{"main.py": "import rules\nprint(2)", "rules.py": "x = 1", "q.ipynb": "{}", "bob/": "", "link.py": "-> ../private.py"})
	for paths, want := range map[string]string{
		"main.py":                  "main.py + rules.py",
		"rules.py main.py main.py": "main.py + rules.py",
		"link.py":                  "link.py",
		"q.ipynb":                  "class/q.ipynb does not end in",
		"bob link.py":              "bob: the folder is empty\nlink.py: it is a link that leaves its folder, and is not followed",
	} {
		got := rows(t, strings.Fields("class/"+strings.ReplaceAll(paths, " ", " class/"))...)
		if before, _, _ := strings.Cut(got, " .py"); before != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestPackageIsOneFile(t *testing.T) {
	class(t, map[string]string{"twelve/queens_unrolled.go": testSolver, "twelve/queens_kernels_amd64.s": testMark, "twelve/doc.go": "package twelve"})
	for path, inFolder := range map[string]bool{"class": true, "class/twelve": false, "class/twelve/queens_unrolled.go": false} {
		if all, err := Submissions([]string{path}); err != nil || len(all) != 1 || all[0].Package == nil || all[0].InFolder != inFolder {
			t.Errorf("%s: %+v, %v", path, all, err)
		}
	}
}
