package source

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	maxSize   = 16 << 20 // of a source file, and of those that it names together, in bytes
	maxBeside = 100
)

// readEntry reads a file with those that it names, and those that they name in turn.
// All are in its language, and in or below its folder, but for the headers of a project.
func readEntry(l *language, file string) (*unit, error) {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil, err
	}
	raw, err := os.ReadFile(target)
	if err != nil {
		return nil, err
	}
	entry := newUnit(l, filepath.Base(target), raw)
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return entry, nil //nolint:nilerr // nothing is known to be beside a file in a folder that cannot be listed
	}
	defer func() { _ = root.Close() }() // it was only read
	g := gathering{language: l, root: root, units: []*unit{entry}}
	if g.include = includeFolder(root.Name()); g.include != nil {
		defer func() { _ = g.include.Close() }()
	}
	for next := 0; next < len(g.units); next++ { //nolint:intrange // the list grows
		g.addNamedBy(g.units[next])
		if next == len(g.units)-1 && l.declares != nil {
			g.addOneDeclaring()
		}
	}
	entry.Beside = g.units[1:]
	return entry, nil
}

// includeFolder opens the folder "include" beside one that is named "src". It returns nil if there is none, or only a link.
func includeFolder(src string) *os.Root {
	src, _ = filepath.Abs(src) // or it has no name
	path := filepath.Join(src, "..", "include")
	if info, err := os.Lstat(path); err != nil || !info.IsDir() || filepath.Base(src) != "src" {
		return nil
	}
	include, _ := os.OpenRoot(path) // or the compiler says that a header is missing
	return include
}

// A gathering is the files of one submission, so far.
type gathering struct {
	*language
	root  *os.Root // the entry's folder, which no link can leave
	units []*unit
	size  int64

	include *os.Root // nil unless it is a project with a folder of headers
}

// place gives the folder that holds a file, and its name in there.
func (g *gathering) place(name string) (*os.Root, string) {
	if header, ok := strings.CutPrefix(name, "../include/"); ok && g.include != nil && slices.Contains(g.headers, extensionOf(name)) {
		return g.include, header
	}
	return g.root, name
}

func (g *gathering) addNamedBy(u *unit) {
	for _, name := range g.namedBy(u) {
		if !g.add(name) || !slices.Contains(g.headers, extensionOf(name)) {
			continue
		}
		for _, extension := range g.extensions { // the header's other half
			if other := strings.TrimSuffix(name, path.Ext(name)) + extension; g.admits(other) && !g.outline(other).runs {
				g.add(other)
			}
		}
	}
}

// namedBy gives the paths that a file may mean, from the entry's folder.
func (l *language) namedBy(u *unit) (names []string) {
	if l.imports != nil {
		for _, name := range l.imports(u) {
			if !path.IsAbs(name) {
				names = append(names, path.Join(path.Dir(u.name), name))
			}
		}
	}
	return names
}

// compilesApart reports whether the compiler must be given a file, which is not so if another includes it.
func (l *language) compilesApart(u *unit, all []*unit) bool {
	included := l.headers != nil && slices.ContainsFunc(all, func(other *unit) bool { return slices.Contains(l.namedBy(other), u.name) })
	return !included && slices.Contains(l.extensions, extensionOf(u.name))
}

// admits reports whether a file could be added.
func (g *gathering) admits(name string) bool {
	if !slices.Contains(g.extensions, extensionOf(name)) && !slices.Contains(g.headers, extensionOf(name)) ||
		len(g.units) > maxBeside || slices.ContainsFunc(g.units, func(u *unit) bool { return u.name == name }) {
		return false
	}
	root, inside := g.place(name)
	info, err := root.Stat(inside)
	return err == nil && info.Mode().IsRegular() && g.size+info.Size() <= maxSize
}

func (g *gathering) add(name string) bool {
	if !g.admits(name) {
		return false
	}
	root, inside := g.place(name)
	raw, err := root.ReadFile(inside)
	if err == nil { // or the compiler says that it is missing
		g.units, g.size = append(g.units, newUnit(g.language, name, raw)), g.size+int64(len(raw))
	}
	return err == nil
}

// addOneDeclaring adds a file that defines a name which the others use, but do not declare.
// One folder may hold a whole class, so it takes no file that looks like somebody else's solver.
func (g *gathering) addOneDeclaring() {
	used, declared, defined := map[string]bool{}, map[string]bool{}, map[string]bool{}
	var folders []string
	for _, u := range g.units {
		o := g.outlineOf(u)
		mark(used, identifier.FindAllString(u.code, -1))
		mark(declared, o.declared)
		mark(defined, o.defined)
		if folder := path.Dir(u.name); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	wanted := func(name string) bool { return used[name] && !declared[name] }
	for _, folder := range folders {
		files, _ := fs.ReadDir(g.root.FS(), folder) // what cannot be listed is not there
		// A learning platform starts the name of each file with the student's.
		slices.SortStableFunc(files, func(a, b fs.DirEntry) int {
			return sharedStart(b.Name(), g.units[0].name) - sharedStart(a.Name(), g.units[0].name)
		})
		for _, file := range files {
			name := path.Join(folder, file.Name())
			if languageOf(name) != g.language || isHidden(file.Name()) || !g.admits(name) {
				continue
			}
			o, stem := g.outline(name), strings.TrimSuffix(file.Name(), path.Ext(name))
			ownClass := g.copyName != nil && wanted(stem) && slices.Contains(o.defined, stem)
			needed := slices.ContainsFunc(o.defined, func(name string) bool { return wanted(name) && (o.function == "" || o.function == name) })
			clashes := o.runs || slices.ContainsFunc(o.defined, func(name string) bool { return defined[name] })
			if (ownClass || needed && !clashes) && g.add(name) {
				g.units[len(g.units)-1].inferred = true
				return
			}
		}
	}
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

var identifier = regexp.MustCompile(`[\pL_$][\pL\w$]*`)

func mark(set map[string]bool, names []string) {
	for _, name := range names {
		set[name] = true
	}
}

// An outline is what other files need to know of one.
type outline struct {
	declared []string
	defined  []string // those of them that stand outside all braces
	runs     bool     // it has code that runs by itself
	function string   // its interview function
}

// isSolver reports whether the file can be judged by itself.
func (o outline) isSolver() bool { return o.runs || o.function != "" }

// returnsNoAnswer ends the code before the name of a helper that only happens to have an interview function's.
var returnsNoAnswer = regexp.MustCompile(`\b(?:void|bool|boolean|private[^;{}]*)\s+(?:\w+::)?$`)

func (l *language) outlineOf(u *unit) (o outline) {
	o.runs = u.main(l) != nil
	lister, counter := u.functions(l)
	for _, at := range [][]int{lister, counter} {
		if at != nil && !returnsNoAnswer.MatchString(u.code[:at[0]]) && (l.declares != nil || u.Has(`\b(?:return|yield)\b|=>|->`)) {
			o.function = u.code[at[0]:at[1]]
		}
	}
	if l.declares == nil {
		return o
	}
	depth, counted := 0, 0
	for _, at := range l.declares.FindAllStringSubmatchIndex(u.code, -1) {
		before := u.code[counted:at[0]]
		depth, counted = depth+strings.Count(before, "{")-strings.Count(before, "}"), at[0]
		for i := 2; i < len(at); i += 2 {
			if at[i] < 0 {
				continue
			}
			name := u.code[at[i]:at[i+1]]
			if o.declared = append(o.declared, name); depth == 0 && !strings.HasPrefix(u.code[at[0]:], "import") {
				o.defined = append(o.defined, name)
			}
		}
	}
	return o
}

// outlines holds the outline of each version of a file. Without it, a class in one
// folder would have every file read once for every student.
var outlines sync.Map

// outline gives that of a file which has been admitted.
func (g *gathering) outline(name string) outline {
	info, err := g.root.Stat(name)
	if err != nil {
		return outline{}
	}
	version := fmt.Sprint(filepath.Join(g.root.Name(), name), info.Size(), info.ModTime())
	if known, ok := outlines.Load(version); ok {
		return known.(outline) //nolint:forcetypeassert // nothing else is stored
	}
	raw, _ := g.root.ReadFile(name) // what cannot be read defines nothing
	o := g.outlineOf(newUnit(g.language, name, raw))
	outlines.Store(version, o)
	return o
}
