package gen

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/queens/queens/gen/internal/marker"
)

// readFolder returns the Go and assembly files of a folder that the go command would see
// and that are not blank. It takes a missing folder for an empty one. It reads CRLF as LF,
// since Git may have checked files out that way, and drops a byte order mark.
func readFolder(dir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	texts := map[string][]byte{}
	for _, entry := range entries {
		name := entry.Name()
		hidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
		if entry.IsDir() || hidden || filepath.Ext(name) != ".go" && filepath.Ext(name) != ".s" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
		if len(bytes.TrimSpace(text)) > 0 {
			texts[name] = text
		}
	}
	return texts, nil
}

// A survey is how a folder differs from what a spec generates.
type survey struct {
	files   []file
	changed []file            // missing, or with other contents
	orphans []string          // that a release wrote, and that the variant no longer has
	others  map[string][]byte // the user's, and those of other variants
}

// surveyFolder keeps what the user has added to the variant's files: a test that an
// earlier run wrote, and comments on top, such as a licence.
func surveyFolder(dir string, s Spec) (found survey, err error) {
	if err := s.Validate(); err != nil {
		return found, err
	}
	if found.others, err = readFolder(dir); err != nil {
		return found, err
	}
	if s.wrote(found.others[testName(s.Variant)]) {
		s.Test = true
	}
	if found.files, err = s.render(); err != nil {
		return found, err
	}
	for i := range found.files {
		f, old := &found.files[i], found.others[found.files[i].name]
		if variant, comments := marker.Find(old); variant == s.Variant {
			f.text = slices.Concat(comments, f.text)
			delete(found.others, f.name)
		}
		if !bytes.Equal(old, f.text) {
			found.changed = append(found.changed, *f)
		}
	}
	for _, name := range releasedFiles[s.Variant] {
		if s.wrote(found.others[fileName(name)]) {
			found.orphans = append(found.orphans, fileName(name))
			delete(found.others, fileName(name))
		}
	}
	return found, nil
}
