package main

import (
	"cmp"
	"fmt"
	"go/build"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// parseSizes reads a list such as 4,8,10-12. The queens command has a reader of
// its own, because this one may import nothing that needs generated code.
func parseSizes(text string) (sizes []int, err error) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
		if errFirst != nil || errLast != nil || first > last {
			return nil, fmt.Errorf("-n %q: %q is not a size from 1 to 32, or a rising range of them such as 4-12", text, part)
		}
		for n := first; n <= last; n++ {
			sizes = append(sizes, int(n))
		}
	}
	return sizes, nil
}

// defaultPackage returns the name that generated files need in dir.
func defaultPackage(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	generated := func(name string) bool { return strings.HasPrefix(name, "queens_") }
	name := cmp.Or(
		packageOf(dir, func(name string) bool { return !generated(name) }),
		generatingPackage(dir),
		packageOf(dir, generated), // it comes late, since the package may have been renamed
		filepath.Base(dir))
	if !token.IsIdentifier(name) {
		return "", fmt.Errorf("the folder %q does not name a Go package: give one with -pkg", name)
	}
	return name, nil
}

// packageOf returns the package of those wanted files of dir that the go command
// would build, or "" if there are none.
func packageOf(dir string, wanted func(name string) bool) string {
	context := build.Default
	context.ReadDir = func(dir string) (files []fs.FileInfo, err error) {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && wanted(entry.Name()) {
				files = append(files, info)
			}
		}
		return files, err
	}
	found, _ := context.ImportDir(dir, 0) // it has the name, whatever else is wrong
	return found.Name
}

// generatingPackage returns $GOPACKAGE if that speaks for dir: go generate runs
// there, and not from a file that builds ignore.
func generatingPackage(dir string) string {
	if here, err := os.Getwd(); err != nil || here != dir {
		return ""
	}
	if builds, err := build.Default.MatchFile(dir, os.Getenv("GOFILE")); err == nil && !builds && os.Getenv("GOFILE") != "" {
		return ""
	}
	return os.Getenv("GOPACKAGE")
}
