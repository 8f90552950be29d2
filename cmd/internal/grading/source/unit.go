package source

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// maxSize is the limit on a source file, and on those that it names together, in bytes.
const maxSize = 16 << 20

// A unit is a source file that has been read.
type unit struct {
	outline.Outline
	name string // its path from the top folder of its submission, with slashes
	text string

	importer *unit // the file that first named it
	inferred bool  // nothing names it, but it defines a name that is used
}

// readPlain reads a file of somebody else's, which could be a pipe or far too large.
func readPlain(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxSize {
		return nil, fmt.Errorf("%s is no plain file of at most %d MB", path, maxSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(file, maxSize))
}

// decoded gives a file's text as UTF-8, unless the file declares an encoding to its toolchain.
func (l *language) decoded(raw []byte) string {
	if l.ownEncoding == nil || !l.ownEncoding.Match(raw) {
		decoder := unicode.BOMOverride(unicode.UTF8.NewDecoder())
		raw, _, _ = transform.Bytes(decoder, raw) // it replaces what it cannot read
	}
	return string(raw)
}

// outlines holds the outline for each outlineKey, since finding and building both need it.
var outlines sync.Map

type outlineKey struct {
	language *language
	text     [sha256.Size]byte
}

func (l *language) keyOf(text string) outlineKey { return outlineKey{l, sha256.Sum256([]byte(text))} }

// outlineOf gives an outline that is Broken if the toolchain cannot make one. The build then says why.
func (l *language) outlineOf(ctx context.Context, box *sandbox.Sandbox, text string) outline.Outline {
	key := l.keyOf(text)
	if _, known := outlines.Load(key); !known {
		if l.outline != nil {
			outlines.Store(key, l.outline(text))
		} else {
			outlinePython(ctx, l, box, []string{text})
		}
	}
	if known, ok := outlines.Load(key); ok {
		return known.(outline.Outline) //nolint:forcetypeassert // nothing else is stored
	}
	return outline.Outline{Broken: true}
}

// usualFunction returns the first function that has one of the names, and needs only a size.
// Many a helper has such a name too. It prefers one with an answer, since a base class may leave its own empty.
func usualFunction(o outline.Outline, names []string) (found outline.Function, ok bool) {
	for _, f := range o.Functions {
		if slices.Contains(names, f.Name) && takesSize(f) && (!ok || found.NoAnswer && !f.NoAnswer) {
			found, ok = f, true
		}
	}
	return found, ok
}

func takesSize(f outline.Function) bool {
	return !f.Pointers && (f.Params == 1 || f.Params == outline.UnknownParams || listsAsInC(f))
}

// solverFunction returns the name of the usual function by which a file can be judged, or "".
func (l *language) solverFunction(o outline.Outline) string {
	for _, names := range [][]string{l.counters, l.listers} {
		if f, ok := usualFunction(o, names); ok && !f.NoAnswer && !f.Private {
			return f.Name
		}
	}
	return ""
}

// namedFunction returns the function that the user means by a name such as count or Solver.count.
// Of several, it prefers one that needs only a size.
func namedFunction(o outline.Outline, name string) (found outline.Function, ok bool) {
	class, name := splitName(name)
	for _, f := range o.Functions {
		isMeant := f.Name == name && (class == "" || class == f.Class())
		if isMeant && (!ok || !takesSize(found)) {
			found, ok = f, true
		}
	}
	if !ok {
		found = outline.Function{Name: name, Holders: strings.Fields(class), Params: outline.UnknownParams}
	}
	return found, ok
}

// nameable lists the functions that the user could name, as far as an outline shows.
func nameable(o outline.Outline) (names []string) {
	for _, f := range o.Functions {
		isCandidate := f.Params != outline.UnknownParams && takesSize(f) && !f.NoAnswer
		if isCandidate && !isConstructor(f) && !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

func isConstructor(f outline.Function) bool {
	return f.Name == f.Class() || f.Name == "__init__" || f.Name == "constructor"
}
