package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/queens/queens/cmd/internal/grading/source/signature"
)

// A goBuilder builds a package where it is, in its module. The driver goes in through an overlay.
type goBuilder struct {
	dir      string // of the package, with no links
	target   goPackage
	packages map[string]goPackage // all that it needs, by their import paths
	checked  signature.Package
}

// A goPackage is one as "go list" describes it.
type goPackage struct {
	ImportPath, Dir, Name      string
	GoFiles, CgoFiles, Imports []string
	Standard                   bool
	Module                     struct {
		Path string
		Main bool
	}
	Error *struct{ Err string }
}

func (g *goBuilder) compile(ctx context.Context, j *job, a attempt) error {
	if g.packages == nil {
		if err := g.list(ctx, j); err != nil {
			return err
		}
	}
	j.candidates = g.checked.Callable()
	if a.mode == asProgram && g.target.Name != "main" {
		return errNotInProject
	}
	overlay, built := map[string]string{}, "."
	var refusal error
	if a.mode == withDriver {
		var c callee
		c, refusal = j.goCallee(g.checked, a.function.Name)
		if refusal == nil {
			built = g.addDriver(overlay, j.project.root, c)
		}
	}
	if g.target.Name == "main" && g.checked.Describe("main") == "" {
		overlay[filepath.Join(g.dir, "zz_main.go")] = "package main\n\nfunc main() {}\n"
	}
	overlayFile, err := j.build.writeOverlay(overlay)
	if err != nil {
		return err
	}
	s := j.build.moduleStep(j.project, g.dir, "build", "-overlay", overlayFile, "-o", j.build.program(), built)
	err = j.build.compile(ctx, s)
	if refused, ok := errors.AsType[*CompileError](err); ok {
		refused.Output = fromFolder(filepath.Dir(j.entryPath()), refused.Output)
	}
	return cmp.Or(err, refusal) // an error in the code may be why it was refused
}

// addDriver adds the driver's files by the paths that they seem to have. It returns the package to build.
func (g *goBuilder) addDriver(overlay map[string]string, root string, c callee) string {
	c.Module, c.Package, c.Path = g.target.Module.Path, g.target.Name, g.target.ImportPath
	overlay[filepath.Join(root, driverName, "driver.go")] = c.render("go.tmpl", "driver")
	overlay[filepath.Join(g.dir, goCallFile)] = c.render("go.tmpl", "call")
	if c.Package == "main" {
		return "."
	}
	// Only from below the package's own folder can every internal package be imported.
	overlay[filepath.Join(g.dir, driverName+"_main", "main.go")] = c.render("go.tmpl", "main")
	return "./" + driverName + "_main"
}

func (b *Build) writeOverlay(texts map[string]string) (file string, err error) {
	files, replaced := map[string]string{}, map[string]string{}
	for path, text := range texts {
		name := filepath.Join(strconv.Itoa(len(files)), filepath.Base(path))
		files[name], replaced[path] = text, b.copy(name)
	}
	list, err := json.Marshal(struct{ Replace map[string]string }{replaced})
	if err != nil {
		return "", err
	}
	files["overlay.json"] = string(list)
	return b.copy("overlay.json"), b.write(files)
}

var relativeFile = regexp.MustCompile(`(?m)^[^\s/:][^:\n]*\.(?:go|s):`)

// fromFolder spells the paths in the go command's words as the user would.
func fromFolder(dir, output string) string {
	return relativeFile.ReplaceAllStringFunc(output, func(file string) string { return filepath.Join(dir, file) })
}

// list asks the go command what the package is made of, and go/types for its functions.
func (g *goBuilder) list(ctx context.Context, j *job) (err error) {
	g.dir, err = realPath(filepath.Dir(j.entryPath()))
	if err != nil {
		return err
	}
	listed, err := j.build.listGo(ctx, j.project, g.dir, "-deps", ".")
	if err != nil {
		return err
	}
	g.target = listed[len(listed)-1] // it follows all that it imports
	if !slices.Contains(slices.Concat(g.target.GoFiles, g.target.CgoFiles), filepath.Base(j.entryPath())) {
		return errNotInProject
	}
	g.packages = map[string]goPackage{}
	for _, p := range listed {
		if p.Error != nil && p.Dir == "" && !isStandard(p.ImportPath) && !j.module.holds(p.ImportPath) {
			return notOnMachine(p)
		}
		g.packages[p.ImportPath] = p
	}
	g.checked = signature.Check(g.target.ImportPath, g.sources)
	return nil
}

// complaint is the package's error, without the command that go suggests.
func (p goPackage) complaint() string {
	line, _, _ := strings.Cut(p.Error.Err, "\n")
	line, _, _ = strings.Cut(line, "; to add")
	return line
}

func notOnMachine(p goPackage) error {
	const cause = "it needs %s, which its module does not have on this machine (%s)"
	return &UnbuildableError{Cause: fmt.Sprintf(cause, p.ImportPath, p.complaint()), OwnBuild: true}
}

// sources reads the packages from which a signature can take its types: those of the module,
// those that the target imports, and a few of the standard library.
func (g *goBuilder) sources(importPath string) []string {
	p := g.packages[importPath]
	isNeeded := p.Module.Main || slices.Contains(g.target.Imports, importPath)
	if p.Standard {
		isNeeded = slices.Contains(signature.Standard, importPath)
	}
	if !isNeeded {
		return nil
	}
	return readSources(p.Dir, slices.Concat(p.GoFiles, p.CgoFiles))
}

// listGo runs "go list" in a folder of a module. It returns at least one package.
func (b *Build) listGo(ctx context.Context, p project, dir string, args ...string) (all []goPackage, err error) {
	for _, name := range []string{goFile, "go.sum"} {
		// The go command quotes what it cannot parse, so a link could show a part of any file.
		if info, err := os.Lstat(filepath.Join(p.root, name)); err == nil && !info.Mode().IsRegular() {
			return nil, &UnbuildableError{Cause: "its " + name + " is a link, which is not followed"}
		}
	}
	const fields = "-json=ImportPath,Dir,Name,GoFiles,CgoFiles,Imports,Standard,Module,Error"
	output, err := b.run(ctx, b.moduleStep(p, dir, append([]string{"list", "-e", fields}, args...)...))
	if refused, ok := errors.AsType[*CompileError](err); ok {
		words := strings.Join(strings.Fields(strings.TrimPrefix(refused.Output, "go: ")), " ")
		cause := fmt.Sprintf("go cannot load its module offline and in the sandbox: %.300s", words)
		return nil, &UnbuildableError{Cause: cause, OwnBuild: true}
	} else if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); len(all) == 0 || decoder.More(); {
		var listed goPackage
		if err := decoder.Decode(&listed); err != nil {
			return nil, fmt.Errorf("cannot read what go list printed: %w", err)
		}
		all = append(all, listed)
	}
	return all, nil
}

// moduleStep runs the go command in a folder of a module, which it may read with its dependencies.
func (b *Build) moduleStep(p project, dir string, args ...string) step {
	s := b.goStep(args...)
	s.dir = dir
	s.read = slices.Concat(s.read, []string{p.root}, downloads(b.tools.goPaths.moduleCache))
	if !p.chosen {
		return s
	}
	s.read = append(s.read, replacements(p.root)...)
	if file, folders := workspaceOf(p.root); file != "" {
		s.env = append(s.env, "GOWORK="+file)
		s.read = append(append(s.read, file, file+".sum"), folders...)
	}
	return s
}

// downloads lists the parts of the module cache, but for its clones, whose addresses may hold credentials.
func downloads(moduleCache string) []string {
	parts := []string{filepath.Join(moduleCache, "cache", "download")}
	entries, _ := os.ReadDir(moduleCache) // there may be no downloads yet
	for _, entry := range entries {
		if entry.Name() != "cache" {
			parts = append(parts, filepath.Join(moduleCache, entry.Name()))
		}
	}
	return parts
}

// replacements lists the folders that a module's go.mod puts in the place of its dependencies.
func replacements(root string) []string {
	text, _ := readPlain(filepath.Join(root, goFile)) // the go command reports both errors
	parsed, err := modfile.Parse(goFile, text, nil)
	if err != nil {
		return nil
	}
	return replacingFolders(root, parsed.Replace)
}

func replacingFolders(dir string, all []*modfile.Replace) (folders []string) {
	for _, replace := range all {
		if folder := resolvedFrom(dir, replace.New.Path); replace.New.Version == "" && exists(folder, goFile) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func resolvedFrom(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// workspaceOf returns the go.work that uses a module, if there is one, and the folders that this names.
func workspaceOf(root string) (file string, folders []string) {
	dir := nearest(root, "", "go.work")
	if dir == "" {
		return "", nil
	}
	file = filepath.Join(dir, "go.work")
	text, _ := readPlain(file) // then the module is built by itself
	parsed, err := modfile.ParseWork(file, text, nil)
	if err != nil {
		return "", nil
	}
	folders = replacingFolders(dir, parsed.Replace)
	for _, use := range parsed.Use {
		if member := resolvedFrom(dir, use.Path); exists(member, goFile) {
			folders = slices.Concat(folders, []string{member}, replacements(member))
		}
	}
	if !slices.Contains(folders, root) {
		return "", nil
	}
	return file, folders
}
