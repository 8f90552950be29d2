package source

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// maxBeside is the limit on the files that one entry brings with it.
const maxBeside = 100

// A layout says where the files of a submission may be. The zero value is the entry's folder and those below it.
type layout struct {
	up      int      // how many folders the top one is above the entry's
	folders []string // those in the top folder that may hold files; none means all of it
	headers string   // one more, which may hold only headers
}

// A fileSet is the files of one submission.
type fileSet struct {
	units []*unit // the entry comes first
	up    int     // as in a layout
}

func (s fileSet) entry() *unit { return s.units[0] }

func (s fileSet) entryDir() string { return path.Dir(s.entry().name) }

// top gives the top folder as the user would spell it, given the path of the entry.
func (s fileSet) top(entryPath string) string {
	return filepath.Join(filepath.Dir(entryPath), strings.Repeat("../", s.up))
}

func (s fileSet) imports(names ...string) bool {
	return slices.ContainsFunc(s.units, func(u *unit) bool { return u.imports(names...) })
}

// imports reports whether the file imports one of the names, or something below one, as os.path is below os.
func (u *unit) imports(names ...string) bool {
	return slices.ContainsFunc(u.Imports, func(imported string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return imported == name || strings.HasPrefix(imported, name+".")
		})
	})
}

// A gathering is the files of one submission, so far.
type gathering struct {
	fileSet
	*language
	box    *sandbox.Sandbox
	layout layout
	roots  map[string]*os.Root // by their names in the top folder; no link can leave one
	size   int64
}

// gather reads a file with those that it names, and those that they name in turn. All are in its language.
// Bound is the highest folder that may hold them, or "" if the user has chosen this file.
func (l *language) gather(ctx context.Context, box *sandbox.Sandbox, file, bound string) (fileSet, error) {
	target, err := realPath(file)
	if err != nil {
		return fileSet{}, err
	}
	raw, err := readPlain(target)
	if err != nil {
		return fileSet{}, err
	}
	g := gathering{language: l, box: box, roots: map[string]*os.Root{}}
	entry := g.newUnit(ctx, "", raw)
	if l.layout != nil {
		g.layout = l.layout(filepath.Dir(target), bound, entry.Outline)
	}
	top := filepath.Join(filepath.Dir(target), strings.Repeat("../", g.layout.up))
	entry.name = filepath.ToSlash(strings.TrimPrefix(target[len(top):], string(filepath.Separator)))
	g.fileSet = fileSet{units: []*unit{entry}, up: g.layout.up}
	g.open(top)
	defer g.close()
	for next := 0; next < len(g.units); next++ { //nolint:intrange // the list grows
		g.addImportedBy(ctx, g.units[next])
		if next == len(g.units)-1 && l.findsByName {
			g.addOneDefining(ctx)
		}
	}
	return g.fileSet, nil
}

// realPath is absolute, and has no links.
func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (g *gathering) newUnit(ctx context.Context, name string, raw []byte) *unit {
	text := g.decoded(raw)
	return &unit{name: name, text: text, Outline: g.outlineOf(ctx, g.box, text)}
}

func (g *gathering) open(top string) {
	folders := []string{"."}
	if g.layout.folders != nil {
		folders = append(strings.Fields(g.layout.headers), g.layout.folders...)
	}
	for _, folder := range folders {
		if root, err := os.OpenRoot(filepath.Join(top, folder)); err == nil { // or nothing is known to be there
			g.roots[folder] = root
		}
	}
}

func (g *gathering) close() {
	for _, root := range g.roots {
		_ = root.Close() // it was only read
	}
}

// place gives the folder that holds a file, and its name in there. The folder is nil if the file may not be read.
func (g *gathering) place(name string) (*os.Root, string) {
	if g.layout.folders == nil {
		return g.roots["."], name
	}
	folder, inside, _ := strings.Cut(name, "/")
	if folder == g.layout.headers && !g.isHeader(name) {
		return nil, ""
	}
	return g.roots[folder], path.Clean(inside)
}

func (g *gathering) addImportedBy(ctx context.Context, u *unit) {
	if g.imported == nil {
		return
	}
	for _, name := range g.imported(u, g.entryDir()) {
		added := g.add(ctx, name)
		if added == nil {
			continue
		}
		added.importer = u
		if g.isHeader(name) {
			g.addOtherHalf(ctx, name)
		}
	}
}

// addOtherHalf adds the source file that has a header's name.
func (g *gathering) addOtherHalf(ctx context.Context, header string) {
	for _, extension := range g.extensions {
		if other := stemOf(header) + extension; g.admits(other) && !g.peek(ctx, other).Runs {
			g.add(ctx, other)
		}
	}
}

// admits reports whether a file could be added.
func (g *gathering) admits(name string) bool {
	root, inside := g.place(name)
	isAdded := slices.ContainsFunc(g.units, func(u *unit) bool { return u.name == name })
	if root == nil || isAdded || len(g.units) > maxBeside || !g.isSource(name) && !g.isHeader(name) {
		return false
	}
	info, err := root.Stat(inside)
	return err == nil && info.Mode().IsRegular() && g.size+info.Size() <= maxSize
}

// add returns nil for a file that it leaves out. The compiler then says that it is missing.
func (g *gathering) add(ctx context.Context, name string) *unit {
	if !g.admits(name) {
		return nil
	}
	root, inside := g.place(name)
	raw, err := root.ReadFile(inside)
	if err != nil {
		return nil
	}
	u := g.newUnit(ctx, name, raw)
	g.units, g.size = append(g.units, u), g.size+int64(len(raw))
	return u
}

// addOneDefining adds a file that defines a name which the others use, but do not declare.
func (g *gathering) addOneDefining(ctx context.Context) {
	wanted, defined := map[string]bool{}, map[string]bool{}
	var folders []string
	for _, u := range g.units {
		mark(wanted, u.Uses)
		mark(defined, u.Defines)
		if folder := path.Dir(u.name); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, u := range g.units {
		for _, name := range u.Declares {
			delete(wanted, name)
		}
	}
	for _, folder := range folders {
		for _, name := range g.sourcesIn(folder) {
			if !g.supplies(name, g.peek(ctx, name), wanted, defined) {
				continue
			}
			if added := g.add(ctx, name); added != nil {
				added.inferred = true
				return
			}
		}
	}
}

// supplies reports whether a file belongs to the submission, by the names that this wants and has defined.
// One folder may hold a whole class, so a file that looks like somebody else's solver does not.
func (g *gathering) supplies(name string, o outline.Outline, wanted, defined map[string]bool) bool {
	stem := stemOf(path.Base(name))
	if g.language == java && wanted[stem] && slices.Contains(o.Defines, stem) {
		return true
	}
	offered := o.Defines
	if g.language == golang { // a method may be in another file than its type
		offered = o.Declares
	}
	solver := g.solverFunction(o)
	isNeeded := slices.ContainsFunc(offered, func(name string) bool {
		return wanted[name] && (solver == "" || solver == name)
	})
	clashes := o.Runs || slices.ContainsFunc(o.Defines, func(name string) bool { return defined[name] })
	return isNeeded && !clashes
}

// sourcesIn lists the files of a folder that could be added. Those whose names start like the entry's
// come first, since a learning platform starts the name of each file with the student's.
func (g *gathering) sourcesIn(folder string) (names []string) {
	root, inside := g.place(folder)
	if root == nil {
		return nil
	}
	files, _ := fs.ReadDir(root.FS(), inside) // what cannot be listed is not there
	for _, file := range files {
		name := path.Join(folder, file.Name())
		if g.isSource(name) && !isHidden(file.Name()) && !isGoTest(name) && g.admits(name) {
			names = append(names, name)
		}
	}
	entry := g.entry().name
	slices.SortStableFunc(names, func(a, b string) int { return sharedStart(b, entry) - sharedStart(a, entry) })
	return names
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func mark(set map[string]bool, names []string) {
	for _, name := range names {
		set[name] = true
	}
}

// peeked holds the outline of each version of a file. Without it, a class in one
// folder would have every file read once for every student.
var peeked sync.Map

// peek gives the outline of a file that could be added.
func (g *gathering) peek(ctx context.Context, name string) outline.Outline {
	root, inside := g.place(name)
	info, err := root.Stat(inside)
	if err != nil {
		return outline.Outline{}
	}
	version := fmt.Sprint(filepath.Join(root.Name(), inside), info.Size(), info.ModTime())
	if known, ok := peeked.Load(version); ok {
		return known.(outline.Outline) //nolint:forcetypeassert // nothing else is stored
	}
	raw, _ := root.ReadFile(inside) // what cannot be read defines nothing
	o := g.newUnit(ctx, name, raw).Outline
	peeked.Store(version, o)
	return o
}
