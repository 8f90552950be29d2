package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

var java = &language{
	name:       "Java",
	extensions: []string{".java"},
	tools:      []string{"javac"},
	trivial:    `class Main { public static void main(String[] args) { System.out.println("ok"); } }`,
	locate:     locateJava,

	outline:     outline.Java,
	findsByName: true,
	buildFiles:  []string{"pom.xml", "build.gradle", "build.gradle.kts", "build.xml"},
	imported:    importedByJava,
	layout:      javaLayout,

	listers:  listers,
	counters: counters,
	accepted: "those of a method that takes only an int or a long and returns its answer, " +
		"and is static or in a class that needs no arguments",
	hasPrelude: true,
	needsMain:  true,
	looksUp:    true,
	warmsUp:    true,
	compile:    compileJava,

	uncaught:   regexp.MustCompile(`Exception in thread|(?m)^Error: `),
	endOfInput: regexp.MustCompile(`NoSuchElementException(?s:.*)Scanner|NumberFormatException: .*null`),
}

func locateJava(ctx context.Context, t *toolchain) error {
	said, err := ask(ctx, nil, t.tool, "-J-XshowSettings:properties", "-version")
	for i := range said {
		if home, ok := strings.CutPrefix(said.line(i), "java.home = "); ok {
			t.home = home
			t.use(filepath.Join(home, "bin", "javac"))
			t.allow(home)
		}
	}
	return err
}

// importedByJava looks for a class from the top of the packages' folders. It also looks from the entry's folder,
// since a student often hands in the folder of one package.
func importedByJava(u *unit, entryDir string) (paths []string) {
	var classes []string
	for _, name := range slices.Concat(u.Imports, u.Uses) {
		inPackage, isWildcard := strings.CutSuffix(name, ".*")
		switch {
		case strings.HasPrefix(name, "java.") || !strings.Contains(name, "."):
		case isWildcard:
			for _, used := range u.Uses {
				classes = append(classes, inPackage+"."+used)
			}
		default:
			classes = append(classes, name)
		}
	}
	for _, class := range classes {
		// A name may go on after that of its class, as in model.Board.SIZE.
		for file := strings.ReplaceAll(class, ".", "/"); strings.Contains(file, "/"); file = path.Dir(file) {
			below := strings.TrimPrefix(file, strings.ReplaceAll(u.Package, ".", "/")+"/") + ".java"
			paths = append(paths, file+".java", path.Join(path.Dir(u.name), below), path.Join(entryDir, below))
		}
	}
	return paths
}

// javaLayout goes up to the top of the packages' folders, if the entry is in that of its package.
func javaLayout(dir, bound string, entry outline.Outline) layout {
	folders := "/" + strings.ReplaceAll(entry.Package, ".", "/")
	top, isInPackage := strings.CutSuffix(filepath.ToSlash(dir), folders)
	if entry.Package == "" || !isInPackage || !isWithin(filepath.FromSlash(top), bound) {
		return layout{}
	}
	return layout{up: strings.Count(folders, "/")}
}

func compileJava(ctx context.Context, j *job, a attempt) error {
	b, own := j.build, j.entry()
	files, entry := j.copies(firstClass(own) + ".java")
	for _, u := range j.units[1:] {
		if u.inferred && u.PublicClass != "" { // a learning platform may have renamed it
			delete(files, u.name)
			files[path.Join(path.Dir(u.name), u.PublicClass+".java")] = u.text
		}
	}
	if a.prelude {
		const prelude = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
		files[entry] = own.text[:own.PackageEnd] + prelude + own.text[own.PackageEnd:]
	}
	// The heap must fit in the cap on memory, whatever the machine has.
	run := []string{
		filepath.Join(j.home, "bin", "java"), "-Xms32m", "-Xmx1500m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-Djava.io.tmpdir=.", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", b.copy(""),
	}
	main, _ := own.Main()
	b.command = slices.Concat(run, []string{binaryName(own, main)})
	if a.mode == withDriver {
		c := callee{Name: a.function.Name, Holder: binaryName(own, a.function)}
		files[driverName+"/QueensDriver.java"] = c.render("java.tmpl", "driver")
		b.callCommand = slices.Concat(run, []string{"QueensDriver"})
	}
	args := []string{
		j.tool, "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
		"-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "3", "-d", b.copy(""),
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		args = append(args, b.copy(name))
	}
	if err := b.write(files); err != nil {
		return err
	}
	return b.compile(ctx, step{args: args})
}

// binaryName gives the name by which the runtime knows the class of a method.
func binaryName(u *unit, f outline.Function) string {
	class := strings.Join(f.Holders, "$")
	return strings.TrimPrefix(u.Package+"."+cmp.Or(class, firstClass(u)), ".") // that may inherit the method
}

// firstClass gives the class that a file must be named for, or may be. From Java 21 on, a file may have none.
func firstClass(u *unit) string {
	return cmp.Or(slices.Concat([]string{u.PublicClass}, u.Defines, []string{"Main"})...)
}
