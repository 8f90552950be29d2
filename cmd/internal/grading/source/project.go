package source

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// The files that make a folder a project which its own tool builds.
const (
	goFile    = "go.mod"
	cargoFile = "Cargo.toml"
)

// A project is a folder with a build file. The zero value is none.
type project struct {
	root string // absolute, with no links
	file string // such as go.mod or Makefile

	// chosen says that it is the one project that the user named, so a path that leaves it may be followed.
	chosen bool
}

func (p project) isBuiltByItsTool() bool { return p.file == goFile || p.file == cargoFile }

// isOneProject reports whether a folder has a build file that no class would have. A Makefile may be the teacher's.
func isOneProject(dir string) bool {
	files := append([]string{goFile, cargoFile, "CMakeLists.txt"}, java.buildFiles...)
	return slices.ContainsFunc(files, func(file string) bool { return exists(dir, file) })
}

// compiler returns what makes the attempts of one job in the project.
func (p project) compiler() func(context.Context, *job, attempt) error {
	if p.file == goFile {
		return new(goBuilder).compile
	}
	return new(crate).compile
}

// projectOf finds the project of a file in a folder. It looks no higher than bound, unless that is "".
func (l *language) projectOf(dir, bound string) project {
	switch l {
	case golang:
		return projectAt(nearest(dir, bound, goFile), goFile)
	case rust:
		return projectAt(workspaceAround(nearest(dir, bound, cargoFile), bound), cargoFile)
	}
	if bound == "" { // a build file far above one file need have nothing to do with it
		bound = highestPartOfProject(dir)
	}
	for _, file := range l.buildFiles {
		if root := nearest(dir, bound, file); root != "" {
			return projectAt(root, file)
		}
	}
	return project{}
}

func projectAt(root, file string) project {
	if root == "" {
		return project{}
	}
	return project{root: root, file: file}
}

// workspaceAround gives the folder of the Cargo workspace that a crate is in, or else the crate's own.
func workspaceAround(crate, bound string) string {
	for dir := crate; dir != ""; dir = nearest(filepath.Dir(dir), bound, cargoFile) {
		if readManifest(dir).Workspace != nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return crate
}

// highestPartOfProject gives the folder above the nearest one that is named src, or else dir itself.
func highestPartOfProject(dir string) string {
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if filepath.Base(above) == "src" {
			return filepath.Dir(above)
		}
	}
	return dir
}

// nearest returns the first folder from dir upwards that has a file, or "".
func nearest(dir, bound, file string) string {
	for ; isWithin(dir, bound); dir = filepath.Dir(dir) {
		if exists(dir, file) {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// exists reports whether a folder has a file of that name.
func exists(dir, name string) bool {
	info, err := os.Lstat(filepath.Join(dir, name))
	return err == nil && !info.IsDir()
}

// isWithin reports whether a path is a folder, or is below it. Every path is within "".
func isWithin(path, folder string) bool {
	inside, err := filepath.Rel(folder, path)
	return folder == "" || err == nil && filepath.IsLocal(inside)
}

// A goModule is the one that a Go file lies in, whether or not it may be built there. The zero value is none.
type goModule struct {
	root, path string
}

func moduleAround(dir string) goModule {
	root := nearest(dir, "", goFile)
	if root == "" {
		return goModule{}
	}
	text, _ := readPlain(filepath.Join(root, goFile)) // the go command reports it
	return goModule{root: root, path: modfile.ModulePath(text)}
}

func (m goModule) holds(importPath string) bool {
	return m.path != "" && (importPath == m.path || strings.HasPrefix(importPath, m.path+"/"))
}

// folders gives those of the imported packages that are in the module.
func (m goModule) folders(imports []string) (dirs []string) {
	for _, importPath := range slices.DeleteFunc(slices.Clone(imports), func(p string) bool { return !m.holds(p) }) {
		dirs = append(dirs, filepath.Join(m.root, path.Clean("/"+importPath[len(m.path):])))
	}
	return dirs
}
