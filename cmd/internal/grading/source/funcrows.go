package source

import (
	"path/filepath"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// rowsOfFunctions gives a row to each definition of a function that was named. Kept are the files that
// would have a row without names: one that has nothing to do with those functions keeps it, since it may
// be a student's. A name that no outline has is left to the toolchains, which find it or say that it is missing.
func rowsOfFunctions(files, kept []*candidate, funcs []string) (rows []Submission) {
	definers := map[string][]*candidate{}
	var all []*candidate
	for _, name := range funcs {
		definers[name] = definersOf(files, name)
		all = append(all, definers[name]...)
	}
	var done []*candidate
	class := moduleOfClass(files, definers)
	lacking := studentsWithout(class, files, all)
	for _, f := range files {
		switch {
		case slices.Contains(all, f) && !slices.ContainsFunc(done, f.isListedWith):
			done = append(done, f)
			rows = append(rows, f.rowsOfItsFunctions(funcs, definers)...)
		case slices.Contains(lacking, f) && f.language != nil:
			rows = append(rows, f.calling(funcs[0]))
		case slices.Contains(lacking, f):
			rows = append(rows, f.Submission)
		case !slices.Contains(kept, f) || slices.ContainsFunc(all, f.serves):
		case f.language == nil:
			rows = append(rows, f.Submission)
		case len(all) > 0:
			rows = append(rows, f.calling(funcs[0]))
		default:
			rows = append(rows, f.rowsOfItsFunctions(funcs, definers)...)
		}
	}
	if class != "" { // its rows go by student, and those of one project by function
		slices.SortStableFunc(rows, byPath)
	}
	return rows
}

// rowsOfItsFunctions gives those of f's whole project, in the order of their names.
func (f *candidate) rowsOfItsFunctions(funcs []string, definers map[string][]*candidate) (rows []Submission) {
	for i, name := range funcs {
		if slices.Contains(funcs[:i], name) {
			continue
		}
		if len(definers[name]) == 0 {
			rows = append(rows, f.calling(name))
		}
		for _, definer := range where(definers[name], f.isListedWith) {
			rows = append(rows, definer.calling(name))
		}
	}
	return rows
}

func (f *candidate) isListedWith(other *candidate) bool {
	return f == other || f.sharesGroup(other) || f.project.isBuiltByItsTool() && f.project.root == other.project.root
}

func definersOf(files []*candidate, name string) []*candidate {
	definers := where(files, func(f *candidate) bool {
		isLeftOut := f.group != "" && f.language == golang && !isInGoBuild(f.dir, filepath.Base(f.Path))
		if f.language == nil || f.isTest || isLeftOut {
			return false
		}
		_, ok := namedFunction(f.outline, name)
		return ok
	})
	return where(definers, func(f *candidate) bool {
		function, _ := namedFunction(f.outline, name)
		isAlias := function.Params == outline.UnknownParams && slices.ContainsFunc(definers, f.needs)
		return !isAlias
	})
}

// serves reports whether f belongs to the same person's work as a file that defines a function which was named.
func (f *candidate) serves(definer *candidate) bool {
	if f.Package != nil && !f.InFolder {
		return false
	}
	path, _ := realPath(f.Path) // a link that leads nowhere is in no project
	isInProject := definer.project.isBuiltByItsTool() && isWithin(path, definer.project.root)
	isBeside := definer.InFolder && f.dir == definer.dir && filepath.Dir(f.Path) != filepath.Clean(f.named)
	return f == definer || isInProject || isBeside || f.sharesGroup(definer) || f.needs(definer) || definer.needs(f)
}

// calling gives the row of a function. In a Go module it is named for its package,
// so that it keeps its name when the function moves to another file.
func (f *candidate) calling(name string) Submission {
	s := f.Submission
	s.Func = name
	if s.InFolder && s.project.file == goFile {
		s.file, s.Path = s.Path, filepath.Dir(s.Path)
	}
	return s
}
