package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The endings of what a student may hand in as a program, though it cannot be built.
var (
	notebooks      = strings.Fields(".ipynb .rmd .qmd .nb .mlx")
	archives       = strings.Fields(".zip .tar .gz .tgz .bz2 .xz .7z .rar .jar")
	otherLanguages = strings.Fields(`.adb .asm .bas .clj .cs .d .dart .erl .ex .exs .f .f90 .fs .groovy .hs .jl .jsx .kt .kts .lisp .lp .lua .m .ml .mzn
		.nim .pas .php .pl .pro .pyw .r .rb .rkt .scala .scm .sml .swift .ts .tsx .vb .zig`)
)

var (
	// litterName matches what editors, compilers and learning platforms leave, and what goes with a program without being one.
	litterName = regexp.MustCompile(`(?i)^(?:(?:readme|licen[cs]e|copying|notes?|report|requirements|cmakelists|input|output)(?:\.(?:txt|pdf|docx?|rst))?|makefile|dockerfile|(?:__init__|setup|conftest)\.py|(?:module|package)-info\.java)$` +
		`|\.(?:md|html?|csv|tsv|json|xml|ya?ml|toml|ini|cfg|lock|mod|sum|work|log|out|exe|o|obj|class|pyc|db|iml|sh|bat|bak|swp|h|hh|hpp|hxx|inc|ipp|tpp)$|~$`)

	projectPart = regexp.MustCompile(`(?i)^(?:assets|bin|build|data|debug|dist|docs?|images|img|include|lib|obj|out|output|release|resources|screenshots|testdata|tests?)$`)
	testLibrary = regexp.MustCompile(`\b(?:unittest|pytest|org\.junit|gtest)\b|"testing"|node:test|(?m)^(?:def test_|describe\(|test\()`)
)

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isLitter reports whether a file never gets a row.
func isLitter(path string) bool { return litterName.MatchString(filepath.Base(path)) }

// isLitterFolder reports whether a tool made a folder, so that even its source files are nobody's work.
func isLitterFolder(path string) bool {
	if slices.Contains([]string{"node_modules", "__MACOSX", "__pycache__", "CMakeFiles"}, filepath.Base(path)) {
		return true
	}
	return slices.ContainsFunc([]string{"pyvenv.cfg", "CACHEDIR.TAG"}, func(mark string) bool {
		_, err := os.Lstat(filepath.Join(path, mark))
		return err == nil && !holdsSource(path) // an environment may have been made in the student's own folder
	})
}

func holdsSource(dir string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return languageOf(e.Name()) != nil })
}

// isPartOfProject reports whether a folder has such a name that it is not a student's, if it has no program.
func isPartOfProject(name string) bool { return projectPart.MatchString(name) }

// isProgram reports whether a file is a program in any language, or may hold one.
func isProgram(path string) bool {
	return languageOf(path) != nil || slices.Contains(slices.Concat(notebooks, archives, otherLanguages), extensionOf(path))
}

func isUnitTest(u *unit) bool {
	return strings.Contains(strings.ToLower(u.name), "test") && testLibrary.MatchString(u.Source)
}

// isTestOf reports whether a test stands beside a file, or in a folder of tests that is beside it or above it.
func isTestOf(test, file string) bool {
	dir := filepath.Dir(test)
	if !isPartOfProject(filepath.Base(dir)) {
		return dir == filepath.Dir(file)
	}
	inside, err := filepath.Rel(filepath.Dir(dir), file)
	return err == nil && filepath.IsLocal(inside)
}

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// whyNotBuilt explains a file in no known language.
func whyNotBuilt(path string) string {
	switch ending := extensionOf(path); {
	case slices.Contains(notebooks, ending):
		return "it is a notebook: export its code as a source file"
	case slices.Contains(archives, ending):
		return "it is an archive: unpack it"
	case slices.Contains(otherLanguages, ending):
		return fmt.Sprintf("it is in a language that is not built here (%s)", ending)
	}
	return "it is no source file of a known language"
}

// holdsOnly explains a folder that has nothing to judge.
func holdsOnly(entries []fs.DirEntry) string {
	const most = 3
	if len(entries) == 0 {
		return "the folder is empty"
	}
	var names []string
	for _, entry := range entries[:min(most, len(entries))] {
		names = append(names, entry.Name())
	}
	if len(entries) > most {
		names = append(names, fmt.Sprintf("and %d more", len(entries)-most))
	}
	return "the folder has no source file, only " + strings.Join(names, ", ")
}
