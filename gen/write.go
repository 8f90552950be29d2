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

// A survey is how a folder differs from what a spec generates.
type survey struct {
	changed []file   // missing, or with other contents
	foreign []string // among those, the ones that somebody else wrote
	orphans []string // the variant's files that it no longer has
}

func surveyFolder(dir string, s Spec) (survey, error) {
	var found survey
	files, err := s.render()
	if err != nil {
		return found, err
	}
	ours := func(text []byte) bool {
		// Git may have turned the line's end into CRLF.
		return bytes.HasPrefix(text, []byte(strings.TrimSuffix(marker(s.Variant), "\n")))
	}
	for _, f := range files {
		old, err := os.ReadFile(filepath.Join(dir, f.name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
		if !bytes.Equal(old, f.text) {
			found.changed = append(found.changed, f)
		}
		if len(bytes.TrimSpace(old)) > 0 && !ours(old) {
			found.foreign = append(found.foreign, f.name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	for _, entry := range entries {
		name := entry.Name()
		source := filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s"
		if entry.IsDir() || !source || !strings.HasPrefix(name, fileName("")) ||
			slices.ContainsFunc(files, func(f file) bool { return f.name == name }) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return found, err
		}
		if ours(text) {
			found.orphans = append(found.orphans, name)
		}
	}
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

// Write generates the spec's files in dir, which it makes if need be, and
// removes files that an earlier version of the variant left there.
//
// It changes nothing unless every file has rendered and been written under a
// temporary name. It refuses to replace a file that is neither empty nor starts
// with the variant's header.
func Write(dir string, s Spec) error {
	found, err := surveyFolder(dir, s)
	if err != nil {
		return err
	}
	if len(found.foreign) > 0 {
		return fmt.Errorf("refusing to overwrite %q: it lacks the header of queensgen's %s variant; move it away first",
			filepath.Join(dir, found.foreign[0]), s.Variant)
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
