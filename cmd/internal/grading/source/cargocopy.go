package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// maxCrate is the limit on the files that are copied for Cargo, in bytes.
const maxCrate = 256 << 20

// A manifest is what finding and copying need of Cargo.toml. All else is left to Cargo.
type manifest struct {
	dependencyTables
	Workspace *dependencyTables           `toml:"workspace"`
	Target    map[string]dependencyTables `toml:"target"`
	Patch     map[string]dependencies     `toml:"patch"`
}

type dependencyTables struct {
	Dependencies dependencies `toml:"dependencies"`
	Build        dependencies `toml:"build-dependencies"`
	Development  dependencies `toml:"dev-dependencies"`
}

// dependencies have a version or a table for each name.
type dependencies map[string]any

// readManifest gives what it could read. Cargo reports the errors.
func readManifest(dir string) (m manifest) {
	text, _ := readPlain(filepath.Join(dir, cargoFile))
	_ = toml.Unmarshal(text, &m)
	return m
}

// paths lists the folders of the dependencies that are not in a registry.
func (m manifest) paths(dir string) (paths []string) {
	tables := append(slices.Collect(maps.Values(m.Target)), m.dependencyTables)
	if m.Workspace != nil {
		tables = append(tables, *m.Workspace)
	}
	lists := slices.Collect(maps.Values(m.Patch))
	for _, table := range tables {
		lists = append(lists, table.Dependencies, table.Build, table.Development)
	}
	for _, list := range lists {
		for _, dependency := range list {
			table, _ := dependency.(map[string]any)
			if path, ok := table["path"].(string); ok && !filepath.IsAbs(path) {
				paths = append(paths, filepath.Join(dir, path))
			}
		}
	}
	return paths
}

// crateFolders lists the project's own, and for a project that the user chose, those that it depends on.
func (p project) crateFolders() []string {
	folders := []string{p.root}
	for next := 0; p.chosen && next < len(folders); next++ {
		for _, path := range readManifest(folders[next]).paths(folders[next]) {
			if !slices.Contains(folders, path) && exists(path, cargoFile) {
				folders = append(folders, path)
			}
		}
	}
	return folders
}

// copyCrate copies the project's folders so that the paths between them hold. It returns the copy of the entry.
func (j *job) copyCrate() (string, error) {
	folders, top := j.project.crateFolders(), j.project.root
	for _, folder := range folders {
		for !isWithin(folder, top) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	files, size := map[string]string{}, 0
	for _, folder := range folders {
		err := readCrate(folder, func(name string, text []byte) error {
			size += len(text)
			if size > maxCrate {
				cause := fmt.Sprintf("its folder is past the limit of %d MB", maxCrate>>20)
				return &UnbuildableError{Cause: cause, OwnBuild: true}
			}
			files[filepath.Join(folder[len(top):], name)] = string(text)
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	entry, err := realPath(j.entryPath())
	if err != nil || !isWithin(entry, top) {
		return "", cmp.Or(err, errNotInProject)
	}
	j.build.ownNames = []string{asPrefix(j.build.copy("")), asPrefix(top)}
	return j.build.copy(entry[len(top):]), j.build.write(files)
}

// readCrate leaves out what Cargo has built, and what cannot be read without leaving the folder.
func readCrate(folder string, keep func(name string, text []byte) error) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it was only read
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			isBuilt := name == "target" || isGeneratedFolder(filepath.Join(folder, name))
			if isBuilt || isHidden(entry.Name()) && entry.Name() != ".cargo" {
				return fs.SkipDir
			}
			return nil
		}
		info, err := root.Stat(name)
		if err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
			return nil //nolint:nilerr // Cargo says so, if it needs the file
		}
		text, err := root.ReadFile(name)
		if err != nil {
			return err
		}
		return keep(name, text)
	})
}

func (b *Build) cargoHome() string { return filepath.Join(b.dir, "cargo") }

// makeCargoHome makes a home for Cargo that has the user's downloads, and none of the user's credentials.
// It returns the folders that the build must be able to read.
func (b *Build) makeCargoHome() (caches []string, err error) {
	home, _ := os.UserHomeDir() // with none, there are no downloads
	own := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
	for _, name := range []string{"registry/index", "registry/cache", "registry/src", "git/db", "git/checkouts"} {
		cache, err := realPath(filepath.Join(own, name))
		if err != nil {
			continue
		}
		link := filepath.Join(b.cargoHome(), name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(cache, link)); err != nil {
			return nil, err
		}
		caches = append(caches, cache)
	}
	settings, err := toml.Marshal(registriesOf(own))
	if err != nil {
		return nil, err
	}
	file := filepath.Join(b.cargoHome(), "config.toml")
	return caches, errors.Join(os.MkdirAll(b.cargoHome(), 0o700), os.WriteFile(file, settings, 0o600))
}

// registries are the settings by which Cargo finds its downloads from a mirror or a private registry.
type registries struct {
	Source     map[string]registry `toml:"source,omitempty"`
	Registries map[string]registry `toml:"registries,omitempty"`
}

type registry struct {
	ReplaceWith string `toml:"replace-with,omitempty"`
	Registry    string `toml:"registry,omitempty"`
	Index       string `toml:"index,omitempty"`
}

// registriesOf leaves out an address that holds a password.
func registriesOf(cargoHome string) (r registries) {
	text, _ := readPlain(filepath.Join(cargoHome, "config.toml")) // most users have none
	_ = toml.Unmarshal(text, &r)
	mayHoldSecret := func(_ string, one registry) bool {
		address, err := url.Parse(strings.TrimPrefix(one.Registry+one.Index, "sparse+"))
		return err != nil || address.User != nil || one == registry{}
	}
	maps.DeleteFunc(r.Source, mayHoldSecret)
	maps.DeleteFunc(r.Registries, mayHoldSecret)
	maps.DeleteFunc(r.Source, func(_ string, one registry) bool {
		_, isSource := r.Source[one.ReplaceWith]
		_, isRegistry := r.Registries[one.ReplaceWith]
		return one.ReplaceWith != "" && !isSource && !isRegistry
	})
	return r
}
