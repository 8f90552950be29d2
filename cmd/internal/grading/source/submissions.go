package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Submission is what gets one row: an entry file with the files that it names,
// a package that queensgen wrote, or something that was handed in and cannot be built.
type Submission struct {
	Path     string
	Func     string   // the function that the user named, if any
	Beside   []string // the files that it names
	Package  *Package // nil unless queensgen wrote it
	Skipped  string   // why it cannot be built
	InFolder bool     // the user named only a folder above it
}

// Submissions returns those that paths name, and those in and below the folders that they name, each once.
//
// One path is the user's own choice, so it is followed if it is a link, and it is an error if it holds
// nothing to judge. Several may come from a pattern, and are taken as the entries of a class's folder.
func Submissions(paths []string) ([]Submission, error) {
	var all []Submission
	for _, path := range paths {
		info, err := os.Lstat(path)
		if err == nil && len(paths) == 1 {
			info, err = os.Stat(path)
		}
		if err != nil {
			return nil, err
		}
		found := named(path, info, len(paths) == 1)
		switch {
		case len(paths) > 1:
		case len(found) == 0:
			return nil, fmt.Errorf("%s has no file that ends in %s", path, strings.Join(Extensions(), ", "))
		case !info.IsDir() && languageOf(path) == nil:
			return nil, fmt.Errorf("%s does not end in %s", path, strings.Join(Extensions(), ", "))
		case found[0].Path == path && found[0].Skipped != "":
			return nil, fmt.Errorf("%s: %s", path, found[0].Skipped)
		}
		for _, s := range found {
			if !slices.ContainsFunc(all, s.isSame) {
				all = append(all, s)
			}
		}
	}
	return withoutHelpers(all), nil
}

func (s Submission) isSame(other Submission) bool {
	if p, q := s.Package, other.Package; p != nil && q != nil {
		return filepath.Clean(p.dir) == filepath.Clean(q.dir) && p.files[0].name == q.files[0].name
	}
	return filepath.Clean(s.Path) == filepath.Clean(other.Path)
}

func named(path string, info fs.FileInfo, alone bool) []Submission {
	if info.Mode()&fs.ModeSymlink != 0 {
		var skipped string
		if info, skipped = follow(path, filepath.Dir(path)); skipped != "" {
			return []Submission{{Path: path, Skipped: skipped}}
		}
	}
	switch {
	case !info.IsDir() && !alone && languageOf(path) == nil && isLitter(path):
		return nil
	case !info.IsDir():
		return []Submission{submissionOf(path, info)}
	case !alone && isLitterFolder(path):
		return nil
	}
	found := folder{path: path, bound: path, isClass: alone}.submissions()
	for i, s := range found {
		found[i].InFolder = s.Package == nil || s.Path != path
	}
	return found
}

// follow follows a link that stays in a folder, or says why it does not.
func follow(link, bound string) (_ fs.FileInfo, skipped string) {
	target, errTarget := filepath.EvalSymlinks(link)
	bound, errBound := filepath.EvalSymlinks(bound)
	info, errInfo := os.Stat(link)
	if errors.Join(errTarget, errBound, errInfo) == nil {
		target, _ = filepath.Abs(target) // or Rel fails
		bound, _ = filepath.Abs(bound)
		if inside, err := filepath.Rel(bound, target); err == nil && filepath.IsLocal(inside) {
			return info, ""
		}
	}
	return nil, "it is a link that leaves its folder, and is not followed"
}

func submissionOf(path string, info fs.FileInfo) Submission {
	s := Submission{Path: path}
	var err error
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
		if s.Package, err = PackageOf(path); err != nil {
			s.Skipped = unreadable(err)
		}
	}
	return s
}

func unreadable(err error) string {
	return "it cannot be read: " + cmp.Or(errors.Unwrap(err), err).Error()
}

// A folder is one that is searched for submissions.
type folder struct {
	path    string
	bound   string // the folder that its links may not leave, which is the student's
	isClass bool   // it is the one that the user named, so its files may be different students'
	served  bool   // a student's folder above it has a source file
}

func (f folder) submissions() []Submission {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return []Submission{{Path: f.path, Skipped: unreadable(err)}}
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return isHidden(e.Name()) || e.IsDir() && isLitterFolder(filepath.Join(f.path, e.Name()))
	})
	found := f.files(entries)
	served := f.served || !f.isClass && slices.ContainsFunc(found, Submission.isBuilt)
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		below := folder{path: filepath.Join(f.path, entry.Name()), bound: f.bound, served: served || isPartOfProject(entry.Name())}
		if f.isClass {
			below.bound = below.path
		}
		found = append(found, below.submissions()...)
	}
	if len(found) == 0 && !f.served && !f.isClass {
		return []Submission{{Path: f.path, Skipped: holdsOnly(entries)}}
	}
	slices.SortStableFunc(found, func(a, b Submission) int {
		return slices.Compare(strings.Split(a.Path, string(filepath.Separator)), strings.Split(b.Path, string(filepath.Separator)))
	})
	return found
}

func (s Submission) isBuilt() bool { return s.Skipped == "" }

// files gives the submissions among the files of the folder itself.
func (f folder) files(entries []fs.DirEntry) (found []Submission) {
	generated, _ := PackageOf(f.path) // a file that cannot be read gets its own row
	if generated != nil {
		found = append(found, Submission{Path: f.path, Package: generated})
	}
	for _, entry := range entries {
		path := filepath.Join(f.path, entry.Name())
		info, err := entry.Info()
		if err != nil || entry.IsDir() || isLitter(path) && entry.Type().IsRegular() {
			continue
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			var skipped string
			if info, skipped = follow(path, f.bound); skipped != "" {
				found = append(found, Submission{Path: path, Skipped: skipped})
			}
			if skipped != "" || info.IsDir() || isLitter(path) { // a folder inside is reached by its own name
				continue
			}
		}
		if generated != nil && generated.Owns(path) || !f.isClass && !isProgram(path) {
			continue
		}
		found = append(found, submissionOf(path, info))
	}
	// A notebook or an archive with the name of a source file beside it is the same work.
	built := slices.DeleteFunc(slices.Clone(found), func(s Submission) bool { return !s.isBuilt() })
	return slices.DeleteFunc(found, func(s Submission) bool {
		return languageOf(s.Path) == nil && !s.isBuilt() && slices.ContainsFunc(built, func(b Submission) bool { return stemOf(b.Path) == stemOf(s.Path) })
	})
}

// withoutHelpers finds the files that each entry names. Those lose their own row, unless they
// are solvers by themselves, and so do the unit tests of a file that has one.
func withoutHelpers(all []Submission) []Submission {
	var solvers, others, tests []int
	for i, s := range all {
		if !s.isBuilt() || s.Package != nil {
			continue
		}
		l := languageOf(s.Path)
		entry, err := readEntry(l, s.Path)
		if err != nil {
			all[i].Skipped = unreadable(err)
			continue
		}
		for _, u := range entry.Beside {
			all[i].Beside = append(all[i].Beside, filepath.Join(filepath.Dir(s.Path), u.name))
		}
		switch {
		case s.InFolder && isUnitTest(entry):
			tests = append(tests, i)
		case l.outlineOf(entry).isSolver():
			solvers = append(solvers, i)
		default:
			others = append(others, i)
		}
	}
	// Of the files that are no solvers, one that names another comes before it.
	slices.SortStableFunc(others, func(i, j int) int { return len(all[j].Beside) - len(all[i].Beside) })
	isNamed, dropped := map[string]bool{}, map[string]bool{}
	for _, i := range slices.Concat(solvers, others) {
		if path := all[i].Path; isNamed[filepath.Clean(path)] && !slices.Contains(solvers, i) {
			dropped[path] = true
		} else {
			mark(isNamed, all[i].Beside)
		}
	}
	for _, i := range tests {
		dropped[all[i].Path] = slices.ContainsFunc(solvers, func(j int) bool { return isTestOf(all[i].Path, all[j].Path) })
	}
	return slices.DeleteFunc(all, func(s Submission) bool { return dropped[s.Path] || !s.isBuilt() && isNamed[filepath.Clean(s.Path)] })
}
