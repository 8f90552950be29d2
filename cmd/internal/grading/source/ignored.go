package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The endings of what a student may hand in as a program, though it cannot be built.
var (
	notebooks      = strings.Fields(".ipynb .rmd .qmd .nb .mlx")
	archives       = strings.Fields(".zip .tar .gz .tgz .bz2 .xz .7z .rar .jar")
	otherLanguages = strings.Fields(`.adb .asm .bas .clj .cs .d .dart .erl .ex .exs .f .f90 .fs .groovy .hs .jl .jsx
		.kt .kts .lisp .lp .lua .m .ml .mzn .nim .pas .php .pl .pro .pyw .r .rb .rkt .scala .scm .sml .swift .ts .tsx
		.vb .zig`)
)

// What editors, compilers and learning platforms leave, and what goes with a program without being one.
var (
	ignoredNames = strings.Fields(`makefile gnumakefile dockerfile meson.build build.gradle build.gradle.kts
		settings.gradle settings.gradle.kts gradlew gradle-wrapper.jar mvnw
		__init__.py setup.py conftest.py module-info.java package-info.java`)
	ignoredEndings = strings.Fields(`.md .htm .html .csv .tsv .json .xml .yml .yaml .toml .ini .cfg .lock .mod .sum
		.work .log .out .exe .o .obj .class .pyc .db .iml .sh .bat .bak .swp .h .hh .hpp .hxx .inc .ipp .tpp`)
	documents = strings.Fields("readme licence license copying note notes report requirements cmakelists input output")

	documentEndings = []string{"", ".txt", ".pdf", ".doc", ".docx", ".rst"}
)

// projectParts are the names of folders that are not a student's, if they have no program.
var projectParts = strings.Fields(`assets bin build data debug dist doc docs images img include lib obj out output
	release resources screenshots test testdata tests`)

// testLibraries are what only a test imports.
var testLibraries = strings.Fields(`unittest pytest junit org.junit org.testng
	<gtest/gtest.h> "gtest/gtest.h" node:test testing`)

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isIgnored reports whether a file never gets a row.
func isIgnored(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	ending := filepath.Ext(name)
	isDocument := slices.Contains(documents, stemOf(name)) && slices.Contains(documentEndings, ending)
	isBackup := strings.HasSuffix(name, "~")
	return isDocument || isBackup || slices.Contains(ignoredNames, name) || slices.Contains(ignoredEndings, ending)
}

// isGeneratedFolder reports whether a tool made a folder, so that even its source files are nobody's work.
func isGeneratedFolder(path string) bool {
	if slices.Contains([]string{"node_modules", "__MACOSX", "__pycache__", "CMakeFiles"}, filepath.Base(path)) {
		return true
	}
	return slices.ContainsFunc([]string{"pyvenv.cfg", "CACHEDIR.TAG"}, func(mark string) bool {
		return exists(path, mark) && !holdsSource(path) // an environment may have been made in the student's own folder
	})
}

func holdsSource(dir string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return languageOf(e.Name()) != nil })
}

// isPartOfProject reports whether a folder has such a name that it is not a student's, if it has no program.
func isPartOfProject(name string) bool { return slices.Contains(projectParts, strings.ToLower(name)) }

// isProgram reports whether a file is a program in any language, or may hold one.
func isProgram(path string) bool {
	endings := slices.Concat(Extensions(), notebooks, archives, otherLanguages)
	return slices.Contains(endings, extensionOf(path))
}

func isUnitTest(u *unit) bool {
	isNamedSo := strings.Contains(strings.ToLower(filepath.Base(u.name)), "test")
	return isGoTest(u.name) || isNamedSo && (u.HasTests || u.imports(testLibraries...))
}

func isGoTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

// isTestOf reports whether a test stands beside a file, or in a folder of tests that is beside it or above it.
func isTestOf(test, file string) bool {
	dir := filepath.Dir(test)
	if !isPartOfProject(filepath.Base(dir)) {
		return dir == filepath.Dir(file)
	}
	return isWithin(file, filepath.Dir(dir))
}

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
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return "the folder has no source file, only " + listed(names, most)
}
