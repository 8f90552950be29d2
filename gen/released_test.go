package gen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// With this test, a name is listed from the day that it is added, and a release has no list to bring up to date.
func TestEveryGeneratedFileIsListed(t *testing.T) {
	for _, v := range variants {
		for _, name := range fileNames(t, filepath.Join("..", "generated", v.Name)) {
			unprefixed := strings.TrimPrefix(name, filePrefix)
			if !slices.Contains(releasedFiles[v.Name], unprefixed) {
				t.Errorf("add %q to the files of %s in released.go", unprefixed, v.Name)
			}
		}
	}
}

// Over the output of any release, a run must leave the very files that it writes into an empty folder.
func TestWriteOverEachRelease(t *testing.T) {
	for release, dirs := range upgradedFolders(t, t.TempDir()) {
		for _, dir := range dirs {
			spec := upgradeSpec(filepath.Base(dir))
			spec.Test = release != releaseWithoutTests // a test that was there is kept
			fresh := t.TempDir()
			must(t, Write(fresh, spec))
			got, want := fileNames(t, dir), fileNames(t, fresh)
			if !slices.Equal(got, want) {
				t.Errorf("over %s of %s, the folder holds\n%v, want\n%v", spec.Variant, release, got, want)
			}
			must(t, Check(dir, spec))
		}
	}
}

func TestUpgradedPackagesBuild(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Parallel()
	module := newModule(t)
	upgradedFolders(t, module)
	output(t, goCommand(t, module, "build", "./..."))
	output(t, goCommand(t, module, "vet", "./...")) // it also compiles the tests
}

const releaseWithoutTests = "a246e49"

func upgradeSpec(variant string) Spec {
	return Spec{Variant: variant, Sizes: []int{8, 20}, Package: "old"}
}

// upgradedFolders lays out what each release wrote under root, and generates over it.
// It returns the folders of each release. Each folder is named after its variant.
func upgradedFolders(t *testing.T, root string) map[string][]string {
	archives, err := filepath.Glob("testdata/releases/*.txtar")
	must(t, err)
	if len(archives) == 0 {
		t.Fatal("there is no output of a release")
	}
	folders := map[string][]string{}
	for _, archive := range archives {
		release := strings.TrimSuffix(filepath.Base(archive), ".txtar")
		for _, variant := range extractRelease(t, archive, filepath.Join(root, release)) {
			dir := filepath.Join(root, release, variant)
			must(t, Write(dir, upgradeSpec(variant)))
			folders[release] = append(folders[release], dir)
		}
	}
	return folders
}

// extractRelease writes the files of an archive to dir, and returns their variants.
// The archive has only each file's header. What follows that here does not build, so no file may be left as it is.
func extractRelease(t *testing.T, archive, dir string) (variants []string) {
	files, err := txtar.ParseFile(archive)
	must(t, err)
	for _, f := range files.Files {
		path := filepath.Join(dir, f.Name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, slices.Concat(f.Data, []byte("\nleft over from a release\n")), 0o666))
		variants = append(variants, filepath.Dir(f.Name))
	}
	return slices.Compact(variants)
}
