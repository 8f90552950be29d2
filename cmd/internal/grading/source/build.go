// Package source finds the submissions among somebody's files, and builds and runs each in a
// sandbox. A file that is only a function, as interview sites ask for, gets a driver.
package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

const (
	compileLimit = 2 * time.Minute

	// entryName names the copy of an entry. The user's own name could hide a library, or upset a compiler.
	entryName = "queens_entry"
)

// A Build is a file that is ready to run. The caller must call Close.
type Build struct {
	Path        string
	Function    string // the name of the interview function; empty for a whole program
	Counts      bool   // that function returns a count, not boards
	MayBeWhole  bool   // it has that function, but also code that runs by itself
	OnlyDefines bool   // it has neither
	Unjudged    string // a second interview function, which is not called
	ReadsInput  bool
	ReadsNumber bool  // it takes a number from its input or its argument, and not only a key press
	Sizes       []int // the numbers that its code seems to give as the size of a board

	Named   bool    // the user named Function
	Returns Returns // as far as its signature tells

	whole   *Build
	tools   *toolchain
	box     *sandbox.Sandbox
	dir     string   // its scratch folder
	copied  string   // the name of the entry's copy
	places  []string // what each place in the language's commands stands for, in pairs
	command []string
}

// A CompileError holds a compiler's words.
type CompileError struct {
	Output  string
	Blocked string // as in a [program.Result]

	MayBeWhole, OnlyDefines bool   // as in a Build
	Functions               string // as [Build.Functions] gives them

	killed bool // so another dialect would fare no better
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
	Whole         bool             // build it as a program, whatever functions it has
	PreferCounter bool             // call totalNQueens, if it has solveNQueens too
	Sandbox       *sandbox.Sandbox // for the build and its runs; nil is the strongest that the system has
}

// Compile builds a [Submission] from copies of its files. If the error is a
// [*MissingToolError] or a [*CompileError], other files may still be built.
func Compile(ctx context.Context, path string, opts Options) (*Build, error) {
	l := languageOf(path)
	tools, err := toolchainOf(ctx, l, opts.Sandbox)
	if err != nil {
		return nil, err
	}
	entry, err := readEntry(l, path)
	if err != nil {
		return nil, err
	}
	return tools.build(ctx, path, entry, opts)
}

func (t *toolchain) build(ctx context.Context, path string, entry *unit, opts Options) (*Build, error) {
	b, err := t.newBuild(path, opts.Sandbox)
	if err != nil {
		return nil, err
	}
	entry.chooseFunction(t.language, opts)
	b.Function, b.Counts, b.MayBeWhole, b.Unjudged = entry.Function, entry.Counts, entry.mayBeWhole, entry.unjudged
	b.OnlyDefines = !opts.Whole && entry.Function == "" && entry.main(t.language) == nil
	for _, u := range append([]*unit{entry}, entry.Beside...) {
		b.ReadsInput = b.ReadsInput || t.readsInput.MatchString(u.code)
		b.ReadsNumber = b.ReadsNumber || len(u.matches(t.readsNumber)) > 0
		b.Sizes = append(b.Sizes, slices.DeleteFunc(u.sizes(), func(n int) bool { return slices.Contains(b.Sizes, n) })...)
	}
	if b.copied = entryName + t.extensions[0]; t.copyName != nil {
		b.copied = t.copyName(entry)
	}
	entry.name = b.copied
	err = b.compileAnyDialect(ctx, entry)
	// An inferred file may be another student's, and must not spoil one that builds without it.
	if first := slices.IndexFunc(entry.Beside, func(u *unit) bool { return u.inferred }); first >= 0 && errors.As(err, new(*CompileError)) {
		if entry.Beside = entry.Beside[:first]; b.compileAnyDialect(ctx, entry) == nil {
			err = nil
		}
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	b.command = b.filled(t.run)
	return b, nil
}

// newBuild makes the scratch folder.
func (t *toolchain) newBuild(path string, box *sandbox.Sandbox) (_ *Build, err error) {
	b := &Build{Path: path, tools: t, box: box}
	if box == nil {
		b.box = sandbox.Open(false)
	}
	if b.dir, err = sandbox.NewScratch("", "queens-build-"); err != nil {
		return nil, err
	}
	b.places = append(t.places(), "{folder}", b.folder(), "{program}", b.program(), "{cache}", cmp.Or(t.sharedCache, filepath.Join(b.dir, "cache")))
	if err := os.Mkdir(b.folder(), 0o700); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// folder holds the copies.
func (b *Build) folder() string { return filepath.Join(b.dir, "source") }

// program is where a compiler writes its executable.
func (b *Build) program() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(b.dir, "program.exe")
	}
	return filepath.Join(b.dir, "program")
}

// filled gives the words of a command with their places filled. No path holds a NUL, so that parts a list.
func (b *Build) filled(words []string, more ...string) (args []string) {
	fill := strings.NewReplacer(slices.Concat(more, b.places)...)
	for _, word := range words {
		args = append(args, strings.Split(fill.Replace(word), "\x00")...)
	}
	return args
}

// compileAnyDialect returns the complaint about the first dialect, if none builds.
func (b *Build) compileAnyDialect(ctx context.Context, entry *unit) (first error) {
	const mostMends = 20
	l := b.tools.language
	units := append([]*unit{entry}, entry.Beside...)
	for i, mends := 0, 0; i < max(1, len(l.dialects)); {
		if err := b.writeCopies(entry); err != nil {
			return err
		}
		var dialect []string
		if l.dialects != nil {
			dialect = []string{"{dialect}", l.dialects[i]}
		}
		err := b.compile(ctx, b.filled(l.compile, dialect...))
		refused, ok := errors.AsType[*CompileError](err)
		if !ok {
			return err
		}
		if l.mend != nil && mends < mostMends && slices.ContainsFunc(units, func(u *unit) bool { return l.mend(u, refused.Output) }) {
			mends++
			continue
		}
		refused.Output = b.inOwnName(refused.Output)
		if first = cmp.Or(first, err); refused.killed || refused.Blocked != "" {
			break
		}
		i++
	}
	return first
}

// compile runs a compiler among the copies. It may write the given paths too.
func (b *Build) compile(ctx context.Context, args []string, write ...string) error {
	access := b.access(b.dir)
	access.Dir, access.Write = b.folder(), write
	if cache := b.tools.sharedCache; cache != "" {
		// Go stops if it cannot note, once a day, that it has looked for old entries.
		access.Read, access.Write = append(access.Read, cache), append(access.Write, filepath.Join(cache, "trim.txt"))
	}
	compiler := program.Program{Timeout: compileLimit}
	result, err := compiler.RunDirect(ctx, program.Direct{Args: args, Sandbox: b.box, Access: access}, func(io.Reader) error { return nil })
	if err != nil {
		return err
	}
	if result.Outcome != program.Finished {
		output := cmp.Or(strings.TrimSpace(result.Stderr), "the compiler was stopped: "+result.Reason)
		return &CompileError{output, b.inOwnName(result.Blocked), b.MayBeWhole, b.OnlyDefines, b.Functions(), result.Killed}
	}
	// A confined linker cannot mark its file as a program.
	if info, err := os.Lstat(b.program()); err == nil && info.Mode().IsRegular() {
		return os.Chmod(b.program(), 0o700)
	}
	return nil
}

func (b *Build) access(scratch string) sandbox.Access {
	t := b.tools
	return sandbox.Access{Scratch: scratch, Read: append(slices.Clip(t.read), b.dir), Path: t.path, Env: append(b.filled(t.env), t.settings...)}
}

// Functions gives the two names that a driver calls in the file's language, as in "f or g".
func (b *Build) Functions() string { return b.tools.lister[0] + " or " + b.tools.counter[0] }

// inOwnName puts the user's paths for those of the copies.
func (b *Build) inOwnName(message string) string {
	const slash = string(filepath.Separator)
	own, _ := filepath.Split(b.Path)
	return strings.NewReplacer(b.folder()+slash+b.copied, b.Path, "."+slash+b.copied, b.Path, b.folder()+slash, own, b.dir+slash, "").Replace(message)
}

// Close removes the scratch folder.
func (b *Build) Close() {
	if b.whole != nil {
		b.whole.Close()
	}
	sandbox.RemoveScratch(b.dir)
}
