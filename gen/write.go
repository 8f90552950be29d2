package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrStale marks the error of [Check] for a folder that is out of date.
var ErrStale = errors.New("generated files are out of date")

// A folder is the Go and assembly files that a run finds, by who wrote them.
type folder struct {
	ours   map[string][]byte // the spec's variant
	others map[string][]byte
}

// readFolder takes a missing folder for an empty one. It reads CRLF as LF, since
// Git may have checked files out that way.
func readFolder(dir string, s Spec) (folder, error) {
	found := folder{map[string][]byte{}, map[string][]byte{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	for _, entry := range entries {
		name := entry.Name()
		hidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") // from the go command
		if entry.IsDir() || hidden || filepath.Ext(name) != ".go" && filepath.Ext(name) != ".s" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return found, err
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		if strings.HasPrefix(name, fileName("")) && s.wrote(text) {
			found.ours[name] = text
		} else if len(bytes.TrimSpace(text)) > 0 {
			found.others[name] = text
		}
	}
	return found, nil
}

// A survey is how a folder differs from what a spec generates.
type survey struct {
	folder
	files   []file
	changed []file   // missing, or with other contents
	orphans []string // the variant's files that it no longer has
}

func surveyFolder(dir string, s Spec) (found survey, err error) {
	if found.files, err = s.render(); err != nil {
		return found, err
	}
	if found.folder, err = readFolder(dir, s); err != nil {
		return found, err
	}
	for _, f := range found.files {
		if !bytes.Equal(found.ours[f.name], f.text) {
			found.changed = append(found.changed, f)
		}
	}
	for name := range found.ours {
		if !slices.ContainsFunc(found.files, func(f file) bool { return f.name == name }) {
			found.orphans = append(found.orphans, name)
		}
	}
	slices.Sort(found.orphans)
	return found, nil
}

// Check returns an error that matches [ErrStale] if [Write] would change dir.
func Check(dir string, s Spec) error {
	found, err := surveyFolder(dir, s)
	if err != nil {
		return err
	}
	names := found.orphans
	for _, f := range found.changed {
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
	found, err := readFolder(dir, s)
	var sizes []int
	for _, text := range found.ours {
		sizes = append(sizes, sizesIn(text)...)
	}
	slices.Sort(sizes)
	return slices.DeleteFunc(sizes, func(n int) bool { return slices.Contains(s.Sizes, n) }), err
}

// Write generates the spec's files in dir, which it makes if need be, and
// removes files that an earlier run of the variant left there.
//
// It changes nothing unless every file has rendered and been written under a
// temporary name. It refuses to replace a file that is neither empty nor starts
// with the variant's header, and to write files that would not build beside the
// folder's others: those of another package, or that declare the same name.
func Write(dir string, s Spec) error {
	found, err := surveyFolder(dir, s)
	if err != nil {
		return err
	}
	for _, f := range found.files {
		if _, taken := found.others[f.name]; taken {
			return fmt.Errorf("refusing to overwrite %q: it lacks the header of queensgen's %s variant; move it away first",
				filepath.Join(dir, f.name), s.Variant)
		}
	}
	if err := fits(dir, s, found.files, found.others); err != nil {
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
	return errors.Join(replace(dir, scratch, found), os.RemoveAll(scratch))
}

func replace(dir, scratch string, found survey) error {
	for _, f := range found.changed {
		if err := os.WriteFile(filepath.Join(scratch, f.name), f.text, 0o666); err != nil {
			return err
		}
	}
	for _, f := range found.changed {
		if err := os.Rename(filepath.Join(scratch, f.name), filepath.Join(dir, f.name)); err != nil {
			return err
		}
	}
	for _, name := range found.orphans {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
