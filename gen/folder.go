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
		isSource := filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s"
		if entry.IsDir() || hidden || !isSource {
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

// A folderDiff is how a folder differs from what a spec generates.
type folderDiff struct {
	files    []file            // all that the spec generates
	changed  []file            // those of them that are missing, or have other contents
	obsolete []string          // that a release wrote, and that the variant no longer has
	others   map[string][]byte // the user's, and those of other variants
}

// diffFolder keeps what the user has added to the variant's files: a test that an
// earlier run wrote, and comments on top, such as a licence.
func diffFolder(dir string, s Spec) (folderDiff, error) {
	if err := s.Validate(); err != nil {
		return folderDiff{}, err
	}
	existing, err := readFolder(dir)
	if err != nil {
		return folderDiff{}, err
	}
	if s.hasVariantHeader(existing[testName(s.Variant)]) {
		s.Test = true
	}
	files, err := s.render()
	if err != nil {
		return folderDiff{}, err
	}
	diff := folderDiff{files: files, others: existing}
	for i := range files {
		f := &files[i]
		old := existing[f.name]
		if variant, comments := marker.Find(old); variant == s.Variant {
			f.text = slices.Concat(comments, f.text)
			delete(diff.others, f.name)
		}
		if !bytes.Equal(old, f.text) {
			diff.changed = append(diff.changed, *f)
		}
	}
	for _, released := range releasedFiles[s.Variant] {
		name := fileName(released)
		if s.hasVariantHeader(diff.others[name]) {
			diff.obsolete = append(diff.obsolete, name)
			delete(diff.others, name)
		}
	}
	return diff, nil
}
