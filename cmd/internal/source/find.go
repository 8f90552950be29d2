// Package source builds somebody's source file into a program that can be run. A
// file that is only a function, as interview sites ask for, gets a driver.
package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxSize is the largest source file, in bytes.
const maxSize = 16 << 20

// Find returns the files that paths name, and those in and below the folders that
// they name, each once. It also returns the files there that are in no known language.
func Find(paths []string) (files, others []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, nil, err
		}
		found := []string{root}
		if info.IsDir() {
			var rest []string
			if found, rest, err = walk(root); err != nil {
				return nil, nil, err
			}
			others = append(others, rest...)
		}
		if len(found) == 0 {
			return nil, nil, fmt.Errorf("%s has no file that ends in %s", root, strings.Join(Extensions(), ", "))
		}
		for _, path := range found {
			if err := admit(path); err != nil {
				return nil, nil, err
			}
			if !slices.Contains(files, path) {
				files = append(files, path)
			}
		}
	}
	return files, others, nil
}

// walk leaves out what is hidden, and what tools and archivers put beside the sources.
func walk(root string) (files, others []string, err error) {
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case name == ".":
		case strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"node_modules", "__MACOSX", "__pycache__"}, entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case languageOf(extensionOf(name)) == nil || admit(path) != nil:
			others = append(others, path)
		default:
			files = append(files, path)
		}
		return nil
	})
	return files, others, err
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func admit(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", path)
	case languageOf(extensionOf(path)) == nil:
		return fmt.Errorf("%s does not end in %s", path, strings.Join(Extensions(), ", "))
	case info.Size() > maxSize:
		return fmt.Errorf("%s is past the limit of %d MB", path, maxSize>>20)
	}
	return nil
}
