package main

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/queens/queens/gen"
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
			const notASize = "is not a size from 1 to 32, or a rising range of them such as 4-12"
			return nil, fmt.Errorf("-n %q: %q %s", text, part, notASize)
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
	name, err := gen.FolderPackage(dir)
	if err != nil {
		return "", err
	}
	// go generate takes $GOPACKAGE from $GOFILE. If that is in dir and gave no
	// name, then builds ignore it.
	if here, _ := os.Getwd(); name == "" && dir == here && os.Getenv("GOFILE") == "" {
		name = os.Getenv("GOPACKAGE")
	}
	name = cmp.Or(name, filepath.Base(dir))
	if !token.IsIdentifier(name) {
		return "", fmt.Errorf("the folder %q does not name a Go package: give one with -pkg", name)
	}
	return name, nil
}
