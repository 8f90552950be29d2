package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/queens/queens/cmd/internal/program"
)

const (
	compileLimit = 2 * time.Minute
	memoryLimit  = 2 << 30 // for a run, in bytes
)

// A Build is a file that is ready to run. The caller must call Close.
type Build struct {
	Path       string
	Function   string // the name of the interview function; empty for a whole program
	Counts     bool   // that function returns a count, not boards
	MayBeWhole bool   // it has that function, but also code that runs by itself
	Unjudged   string // a second interview function, which is not called
	ReadsInput bool
	Sizes      []int // the numbers that its code seems to give as the size of a board

	language *language
	dir      string
	copied   string // the path of the source in dir
	command  []string
}

// A MissingToolError says that a file needs a toolchain that is not on the PATH.
type MissingToolError struct {
	Language string
	Tools    []string // one of which would do
}

func (e *MissingToolError) Error() string {
	return fmt.Sprintf("%s needs %s, which is not on the PATH", e.Language, strings.Join(e.Tools, " or "))
}

// A CompileError holds a compiler's words.
type CompileError struct {
	Output     string
	MayBeWhole bool // as in a Build
}

// Error gives the line that names the first fault.
func (e *CompileError) Error() string {
	var first string
	for line := range strings.Lines(e.Output) {
		if line = strings.TrimSpace(line); strings.Contains(strings.ToLower(line), "error") {
			return line
		}
		if !strings.HasPrefix(line, "#") {
			first = cmp.Or(first, line)
		}
	}
	return first
}

// Options settle what a file leaves open.
type Options struct {
	Whole         bool // build it as a program, whatever functions it has
	PreferCounter bool // call totalNQueens, if it has solveNQueens too
}

// Compile builds one of the files that [Find] gave, in a scratch folder. If the error is
// a [*MissingToolError] or a [*CompileError], other files may still be built.
func Compile(ctx context.Context, path string, opts Options) (_ *Build, err error) {
	b := &Build{Path: path, language: languageOf(extensionOf(path))}
	tool, err := b.language.findTool()
	if err != nil {
		return nil, err
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return nil, err
	}
	u := newUnit(b.language, string(text), opts)
	b.Function, b.Counts, b.ReadsInput = u.Function, u.Counts, readsInput.MatchString(u.code)
	b.MayBeWhole, b.Unjudged, b.Sizes = u.mayBeWhole, u.unjudged, u.sizes()
	if b.dir, err = os.MkdirTemp("", "queens-build-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	built, err := b.write(u)
	if err != nil {
		return nil, err
	}
	class := u.Class
	if u.Function != "" {
		class = "QueensDriver"
	}
	fill := strings.NewReplacer("{tool}", tool, "{source}", b.copied, "{program}", built, "{class}", cmp.Or(class, "Main"))
	filled := func(command []string) (args []string) {
		for _, arg := range command {
			args = append(args, fill.Replace(arg))
		}
		return args
	}
	b.command = filled(b.language.run)
	return b, b.compile(ctx, filled(b.language.compile))
}

func (l *language) findTool() (string, error) {
	if runner := l.run[0]; runner[0] != '{' {
		if _, err := exec.LookPath(runner); err != nil {
			return "", &MissingToolError{l.name, []string{runner}}
		}
	}
	for _, tool := range l.tools {
		if path, err := exec.LookPath(tool); err == nil {
			return path, nil
		}
	}
	return "", &MissingToolError{l.name, l.tools}
}

// write puts the sources in the folder, and returns what stands for {program}.
func (b *Build) write(u unit) (built string, err error) {
	b.copied, built = filepath.Join(b.dir, u.fileName(b.language)), filepath.Join(b.dir, "program")
	if runtime.GOOS == "windows" {
		built += ".exe"
	}
	text, err := u.complete(b.language)
	switch {
	case err != nil:
		return "", err
	case !b.language.apart:
		return built, os.WriteFile(b.copied, []byte(text), 0o600)
	case u.Function == "":
		return b.copied, os.WriteFile(b.copied, []byte(u.Source), 0o600)
	}
	built = filepath.Join(b.dir, "driver"+b.language.extensions[0])
	return built, errors.Join(os.WriteFile(b.copied, []byte(u.Source), 0o600), os.WriteFile(built, []byte(text), 0o600))
}

func (b *Build) compile(ctx context.Context, args []string) error {
	compiler := program.Program{Timeout: compileLimit}
	result, err := compiler.RunDirect(ctx, program.Direct{Args: args, Dir: b.dir, Env: b.language.env}, func(io.Reader) error { return nil })
	if err != nil || result.Outcome == program.Finished {
		return err
	}
	return &CompileError{cmp.Or(strings.TrimSpace(b.inOwnName(result.Stderr)), "the compiler gave no reason: "+result.Reason), b.MayBeWhole}
}

// inOwnName puts the user's path for that of the copy.
func (b *Build) inOwnName(message string) string {
	name := filepath.Base(b.copied)
	return strings.NewReplacer(b.copied, b.Path, "./"+name, b.Path, `.\`+name, b.Path, b.dir+string(filepath.Separator), "").Replace(message)
}

// Close removes the scratch folder.
func (b *Build) Close() { _ = os.RemoveAll(b.dir) } // what stays is only litter
