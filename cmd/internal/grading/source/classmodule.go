package source

import (
	"path/filepath"
	"slices"
	"strings"
)

// partsOfModule are the names of top folders that a Go module has for its own ends.
var partsOfModule = strings.Fields("bench benchmarks cmd example examples internal pkg scripts tools")

// studentsWithout gives one file of each student who has none of the named functions, where the folder of a class
// is itself a Go module. Such a student would otherwise pass for a part of one project, and get no row.
func studentsWithout(root string, files, definers []*candidate) (lacking []*candidate) {
	if root == "" {
		return nil
	}
	settled := importedFolders(files, root)
	for _, f := range definers {
		settled[f.studentIn(root)] = true
	}
	built := where(files, func(f *candidate) bool { return f.language != nil && !f.isTest })
	notBuilt := where(files, func(f *candidate) bool { return !f.isBuilt() })
	for _, f := range slices.Concat(built, notBuilt) {
		if student := f.studentIn(root); student != "" && !settled[student] {
			settled[student] = true
			lacking = append(lacking, f)
		}
	}
	return lacking
}

// moduleOfClass gives the named module in which two top folders define the same function, and nobody imports either.
// It is "" if there is none.
func moduleOfClass(files []*candidate, definers map[string][]*candidate) string {
	for _, all := range definers {
		i := slices.IndexFunc(all, func(f *candidate) bool { return f.project.chosen && f.project.file == goFile })
		if i < 0 {
			continue
		}
		root := all[i].project.root
		imported, students := importedFolders(files, root), map[string]bool{}
		for _, f := range all {
			if student := f.studentIn(root); student != "" && !imported[student] {
				students[student] = true
			}
		}
		if len(students) > 1 {
			return root
		}
	}
	return ""
}

// importedFolders gives the top folders of a module from which a file outside them imports. Tests do not count.
func importedFolders(files []*candidate, root string) map[string]bool {
	imported := map[string]bool{}
	for _, f := range where(files, func(f *candidate) bool { return !f.isTest }) {
		for _, dir := range f.module.folders(f.outline.Imports) {
			if top := studentsFolder(root, dir); top != f.studentIn(root) {
				imported[top] = true
			}
		}
	}
	return imported
}

// studentIn gives the top folder of a module that f is in, or "" if that cannot be a student's.
func (f *candidate) studentIn(root string) string {
	dir, _ := realPath(filepath.Dir(f.Path)) // it has just been found
	if f.Package != nil || f.owned || !isWithin(dir, root) {
		return ""
	}
	top := studentsFolder(root, dir)
	if top == root || slices.Contains(partsOfModule, filepath.Base(top)) {
		return ""
	}
	return top
}
