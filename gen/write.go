package gen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/queens/queens/gen/header"
)

// ErrStale marks the error of [Check] for a folder that is out of date.
var ErrStale = errors.New("generated files are out of date")

// Check returns an error that matches [ErrStale] if [Write] would change dir.
func Check(dir string, s Spec) error {
	diff, err := diffFolder(dir, s)
	if err != nil {
		return err
	}
	names := diff.obsolete
	for _, f := range diff.changed {
		names = append(names, f.name)
	}
	if len(names) > 0 {
		return fmt.Errorf("%w in %q: %s", ErrStale, dir, strings.Join(names, ", "))
	}
	return nil
}

// Dropped returns the sizes that dir has code for in the spec's variant, and that
// [Write] would remove because the spec lacks them.
func Dropped(dir string, s Spec) ([]int, error) {
	texts, err := readFolder(dir)
	var sizes []int
	for _, name := range releasedFiles[s.Variant] {
		if variant, inFile := header.Read(texts[fileName(name)]); variant == s.Variant {
			sizes = append(sizes, inFile...)
		}
	}
	slices.Sort(sizes)
	return slices.DeleteFunc(sizes, func(n int) bool { return slices.Contains(s.Sizes, n) }), err
}

// Write generates the spec's files in dir, which it makes if need be. It keeps a
// test that an earlier run wrote up to date, and keeps comments above a file's header.
// It removes only files that a release of the variant wrote under the same name.
//
// It changes nothing unless every file has rendered and been written under a
// temporary name. It refuses to replace a file that is not empty and lacks
// the variant's header, and to write files that would not build beside the
// folder's others: those of another package, or that declare the same name.
func Write(dir string, s Spec) error {
	diff, err := diffFolder(dir, s)
	if err != nil {
		return err
	}
	const refusal = "refusing to overwrite %q: it lacks the header of queensgen's %s variant; move it away first"
	for _, f := range diff.files {
		if _, taken := diff.others[f.name]; taken {
			return fmt.Errorf(refusal, filepath.Join(dir, f.name), s.Variant)
		}
	}
	if err := checkNeighbours(dir, s, diff.files, diff.others); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The go command ignores a folder whose name starts with a dot.
	scratch, err := os.MkdirTemp(dir, ".queensgen")
	if err != nil {
		return err
	}
	return errors.Join(replace(dir, scratch, diff), os.RemoveAll(scratch))
}

func replace(dir, scratch string, diff folderDiff) error {
	for _, f := range diff.changed {
		if err := os.WriteFile(filepath.Join(scratch, f.name), f.text, 0o666); err != nil {
			return err
		}
	}
	for _, f := range diff.changed {
		if err := os.Rename(filepath.Join(scratch, f.name), filepath.Join(dir, f.name)); err != nil {
			return err
		}
	}
	for _, name := range diff.obsolete {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
