package main

import (
	"fmt"
	"go/parser"
	"go/token"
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

// defaultPackage returns the name that generated files need in dir. $GOPACKAGE
// speaks only for the folder that go generate runs in.
func defaultPackage(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if name := os.Getenv("GOPACKAGE"); name != "" && dir == here {
		// The generated file is no test file, so it cannot join an external test package.
		if strings.HasSuffix(os.Getenv("GOFILE"), "_test.go") {
			name = strings.TrimSuffix(name, "_test")
		}
		return name, nil
	}
	entries, _ := os.ReadDir(dir) // a folder that is not there yet has no package
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if f, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly); err == nil {
			return f.Name.Name, nil
		}
	}
	if name := filepath.Base(dir); token.IsIdentifier(name) {
		return name, nil
	}
	return "", fmt.Errorf("the folder %q does not name a Go package: give one with -pkg", filepath.Base(dir))
}
