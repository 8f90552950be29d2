package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A Submission is what gets one row: an entry file with the files that it needs, one function of such a file,
// a package that queensgen wrote, or something that was handed in and cannot be built.
type Submission struct {
	Path     string
	Func     string   // the function that the user named, if any
	Beside   []string // the files that it names, unless the tool of a project finds those
	Package  *Package // nil unless queensgen wrote it
	Skipped  string   // why it cannot be built
	InFolder bool     // the user named only a folder above it

	file    string // the entry, where Path is the folder of its Go package
	named   string // the path that the user named, which is Path or a folder above it
	bound   string // the highest folder that may hold its files, or "" if the user chose the file
	project project
	module  goModule
	owned   bool // it is written by hand, beside a generated package that it belongs to
}

// Name is that of its row.
func (s Submission) Name() string {
	if s.Func == "" {
		return s.Path
	}
	return s.Path + ":" + s.Func
}

func (s Submission) entryPath() string { return cmp.Or(s.file, s.Path) }

func (s Submission) isBuilt() bool { return s.Skipped == "" }

// Find returns the submissions that paths name, and those in and below the folders that they name, each once.
// With funcs, each is a function by one of those names. The sandbox is for Python's parser, and may be nil.
//
// One path is the user's own choice, so it is followed if it is a link, and it is an error if it holds
// nothing to judge. Several may come from a pattern, and are taken as the entries of a class's folder.
func Find(ctx context.Context, paths, funcs []string, box *sandbox.Sandbox) ([]Submission, error) {
	for _, name := range funcs {
		if err := checkName(name); err != nil {
			return nil, err
		}
	}
	var all []Submission
	for _, path := range paths {
		found, err := findIn(path, len(paths) == 1)
		if err != nil {
			return nil, err
		}
		for _, s := range found {
			if i := slices.IndexFunc(all, s.isSame); i < 0 {
				all = append(all, s)
			} else if s.Package != nil && !s.InFolder { // it was asked for, whatever functions are named
				all[i].InFolder = false
			}
		}
	}
	markChosen(all, paths)
	if box == nil {
		box = sandbox.Open(false)
	}
	return chooseRows(ctx, box, all, funcs), ctx.Err()
}

// markChosen finds the project that holds all the paths, if there is one.
func markChosen(all []Submission, paths []string) {
	named := mapped(paths, func(path string) string {
		resolved, _ := realPath(path) // a link that leads nowhere is in no project
		return resolved
	})
	holdsAll := func(p project) bool {
		return p.root != "" && !slices.ContainsFunc(named, func(path string) bool { return !isWithin(path, p.root) })
	}
	for i, s := range all {
		all[i].project.chosen = holdsAll(s.project)
		if s.Package != nil {
			s.Package.project.chosen = holdsAll(s.Package.project)
		}
	}
}

func (s Submission) isSame(other Submission) bool {
	if s.Package != nil && other.Package != nil {
		return filepath.Clean(s.Package.MainFile()) == filepath.Clean(other.Package.MainFile())
	}
	return filepath.Clean(s.Path) == filepath.Clean(other.Path)
}

// findIn lists every file and package at or below one path, with no regard to what they define.
func findIn(path string, alone bool) ([]Submission, error) {
	stat := os.Lstat
	if alone {
		stat = os.Stat
	}
	info, err := stat(path)
	if err != nil {
		return nil, err
	}
	found := named(path, info, alone)
	for i := range found {
		found[i].place(path, alone)
	}
	endings := strings.Join(Extensions(), ", ")
	switch {
	case !alone:
	case len(found) == 0:
		return nil, fmt.Errorf("%s has no file that ends in %s", path, endings)
	case !info.IsDir() && languageOf(path) == nil:
		return nil, fmt.Errorf("%s does not end in %s", path, endings)
	case found[0].Path == path && found[0].Skipped != "":
		return nil, fmt.Errorf("%s: %s", path, found[0].Skipped)
	}
	return found, nil
}

func named(path string, info fs.FileInfo, alone bool) []Submission {
	if info.Mode()&fs.ModeSymlink != 0 {
		var skipped string
		info, skipped = follow(path, filepath.Dir(path))
		if skipped != "" {
			return []Submission{{Path: path, Skipped: skipped}}
		}
	}
	switch {
	case !info.IsDir() && !alone && languageOf(path) == nil && isIgnored(path):
		return nil
	case !info.IsDir():
		return []Submission{submissionOf(path, info)}
	case !alone && isGeneratedFolder(path):
		return nil
	}
	found := folder{path: path, linkBound: path, isClass: alone}.submissions()
	for i, s := range found {
		found[i].InFolder = s.Package == nil || s.Path != path
	}
	return found
}

// place finds the project of a submission, and the folder that it may not leave.
//
// A project above the path that was named counts only for the user's own choice: a file, or the files of one folder.
// The folders of a class may lie in the teacher's module, which their builds must not read.
func (s *Submission) place(named string, alone bool) {
	s.named = named
	if !s.isBuilt() {
		return
	}
	top, _ := realPath(named) // it has just been found
	dir, _ := realPath(filepath.Dir(s.Path))
	if s.Package != nil {
		s.module = goModule{root: s.Package.project.root}
		return
	}
	switch {
	case s.InFolder && alone:
		s.bound = studentsFolder(top, dir)
	case s.InFolder:
		s.bound = top
	case !alone:
		s.bound, top = dir, dir
	}
	l, highest := languageOf(s.Path), top
	if alone && (!s.InFolder || dir == top) {
		highest = ""
	}
	s.project = l.projectOf(dir, highest)
	if l == golang {
		s.module = moduleAround(dir)
	}
}

// studentsFolder gives the folder of a class that dir is in. With a name such as src, the class is one project.
func studentsFolder(class, dir string) string {
	inside, err := filepath.Rel(class, dir)
	first, _, _ := strings.Cut(inside, string(filepath.Separator))
	if err != nil || first == "src" || isPartOfProject(first) {
		return class
	}
	return filepath.Join(class, first)
}

// follow follows a link that stays in a folder, or says why it does not.
func follow(link, bound string) (_ fs.FileInfo, skipped string) {
	target, errTarget := realPath(link)
	bound, errBound := realPath(bound)
	info, errInfo := os.Stat(link)
	if errors.Join(errTarget, errBound, errInfo) == nil && isWithin(target, bound) {
		return info, ""
	}
	return nil, "it is a link that leaves its folder, and is not followed"
}

func submissionOf(path string, info fs.FileInfo) Submission {
	s := Submission{Path: path}
	switch {
	case !info.Mode().IsRegular():
		s.Skipped = "it is not a plain file"
	case languageOf(path) == nil:
		s.Skipped = whyNotBuilt(path)
	case info.Size() > maxSize:
		s.Skipped = fmt.Sprintf("it is past the limit of %d MB", maxSize>>20)
	case info.Size() == 0:
		s.Skipped = "it is empty"
	default:
		generated, err := PackageOf(path)
		if err != nil {
			s.Skipped = unreadable(err)
		}
		s.Package = generated
	}
	return s
}

func unreadable(err error) string {
	return "it cannot be read: " + cmp.Or(errors.Unwrap(err), err).Error()
}

// A folder is one that is searched for submissions.
type folder struct {
	path      string
	linkBound string // the folder that its links may not leave, which is the student's
	isClass   bool   // it is the one that the user named, so its files may be different students'
	served    bool   // a student's folder above it has a source file, so it need have none
	inModule  bool   // it is in a Go module that was found
}

func (f folder) submissions() []Submission {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return []Submission{{Path: f.path, Skipped: unreadable(err)}}
	}
	f.inModule = f.inModule || exists(f.path, goFile)
	entries = slices.DeleteFunc(entries, f.leavesOut)
	isProject := isOneProject(f.path)
	found := f.files(entries, f.isClass && !isProject)
	served := f.served || isProject || !f.isClass && slices.ContainsFunc(found, Submission.isBuilt)
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		below := f
		below.path, below.isClass = filepath.Join(f.path, entry.Name()), false
		below.served = served || isPartOfProject(entry.Name())
		if f.isClass {
			below.linkBound = below.path
		}
		found = append(found, below.submissions()...)
	}
	if len(found) == 0 && !f.served && !f.isClass {
		return []Submission{{Path: f.path, Skipped: holdsOnly(entries)}}
	}
	slices.SortStableFunc(found, byPath)
	return found
}

func byPath(a, b Submission) int {
	parts := func(s Submission) []string { return strings.Split(s.Path, string(filepath.Separator)) }
	return slices.Compare(parts(a), parts(b))
}

func (f folder) leavesOut(entry fs.DirEntry) bool {
	name := entry.Name()
	isNoSolverInCrate := slices.Contains([]string{"build.rs", "tests", "benches", "target", "vendor"}, name)
	switch {
	case isHidden(name):
		return true
	case isNoSolverInCrate && exists(f.path, cargoFile):
		return true
	case !entry.IsDir():
		return false
	}
	isLeftOutByGo := name == "vendor" || name == "testdata" || strings.HasPrefix(name, "_")
	return f.inModule && isLeftOutByGo || isGeneratedFolder(filepath.Join(f.path, name))
}

// files gives the submissions among the files of the folder itself. Among a class's, any file may be somebody's work.
func (f folder) files(entries []fs.DirEntry, isClass bool) (found []Submission) {
	generated, _ := PackageOf(f.path) // a file that cannot be read gets its own row
	if generated != nil {
		found = append(found, Submission{Path: f.path, Package: generated})
	}
	for _, entry := range entries {
		path := filepath.Join(f.path, entry.Name())
		info, err := entry.Info()
		if err != nil || entry.IsDir() || isIgnored(path) && entry.Type().IsRegular() {
			continue
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			var skipped string
			info, skipped = follow(path, f.linkBound)
			if skipped != "" {
				found = append(found, Submission{Path: path, Skipped: skipped})
			}
			if skipped != "" || info.IsDir() || isIgnored(path) { // a folder inside is reached by its own name
				continue
			}
		}
		if !isClass && !isProgram(path) {
			continue
		}
		s := submissionOf(path, info)
		s.owned = generated != nil && generated.Owns(path)
		if !s.owned || s.isBuilt() && s.Package == nil {
			found = append(found, s)
		}
	}
	// A notebook or an archive with the name of a source file beside it is the same work.
	built := slices.DeleteFunc(slices.Clone(found), func(s Submission) bool { return !s.isBuilt() })
	return slices.DeleteFunc(found, func(s Submission) bool {
		isSameWork := func(b Submission) bool { return stemOf(b.Path) == stemOf(s.Path) }
		return languageOf(s.Path) == nil && !s.isBuilt() && slices.ContainsFunc(built, isSameWork)
	})
}
