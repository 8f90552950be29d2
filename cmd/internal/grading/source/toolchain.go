package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A toolchain is a language's tools as this machine has them.
type toolchain struct {
	*language
	tool string   // the compiler or the interpreter
	home string   // the folder that it is installed in, where that matters
	read []string // the files and folders that builds and runs need
	path []string // the folders of its programs
	env  []string // for builds and runs

	unconfined bool       // the user has turned the sandbox off
	goPaths    goPaths    // of Go
	openMP     *lazyTrial // of C and C++
}

// toolchains holds a *search for each searchKey, so that a class pays for one trial in each language.
var toolchains sync.Map

type searchKey struct {
	language *language
	path     string
	off      bool
}

type search struct {
	sync.Mutex
	found   *toolchain
	missing *MissingToolError
}

func toolchainOf(ctx context.Context, l *language, box *sandbox.Sandbox) (*toolchain, error) {
	off := box != nil && box.Off
	stored, _ := toolchains.LoadOrStore(searchKey{l, os.Getenv("PATH"), off}, &search{})
	s := stored.(*search) //nolint:forcetypeassert // nothing else is stored
	s.Lock()
	defer s.Unlock()
	if s.missing != nil {
		return nil, s.missing
	}
	var err error
	if s.found == nil {
		s.found, err = l.find(ctx, sandbox.Open(off))
		s.missing, _ = errors.AsType[*MissingToolError](err)
	}
	return s.found, err
}

// find takes the first tool that can build and run a trivial program. Many a PATH has a stub
// that only offers to install the tool, and that would cost every file its marks.
func (l *language) find(ctx context.Context, box *sandbox.Sandbox) (*toolchain, error) {
	missing := &MissingToolError{Language: l.name, Tools: l.tools}
	for _, name := range l.tools {
		tool, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		t := &toolchain{language: l, unconfined: box.Off}
		t.use(tool)
		err = l.locate(ctx, t)
		isLocated := err == nil
		if isLocated {
			t.read = slices.Compact(slices.Sorted(slices.Values(t.read)))
			err = t.try(ctx, box, l.trivial)
		}
		if err == nil {
			return t, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if missing.Cause != "" {
			continue
		}
		missing.Cause = fmt.Sprintf("%s cannot build and run a trivial program: %v", tool, err)
		if isLocated && !box.Off && t.try(ctx, sandbox.Open(true), l.trivial) == nil {
			missing.Blocked = cmp.Or(box.Refusal(err.Error()), "its toolchain needs more than it was given")
		}
	}
	return nil, missing
}

// use takes a program for the tool, if there is such a program.
func (t *toolchain) use(program string) {
	if tool, err := exec.LookPath(program); err == nil {
		t.tool = tool
		t.addInstallation(tool)
	}
}

// allow lets builds and runs read paths that the tool has named.
func (t *toolchain) allow(paths ...string) {
	for _, path := range paths {
		if filepath.IsAbs(path) {
			t.read = append(t.read, path)
		}
	}
}

// addInstallation adds a program, and the parts of the tree that it is installed in. It leaves out the
// rest of that tree, which may be ~/.local, and all of it if the tree is the home folder itself.
func (t *toolchain) addInstallation(program string) {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return
	}
	t.read, t.path = append(t.read, target), append([]string{filepath.Dir(program)}, t.path...)
	home, _ := os.UserHomeDir() // with none, there is none to keep out
	for _, bin := range []string{filepath.Dir(program), filepath.Dir(target)} {
		tree := filepath.Dir(bin)
		if filepath.Base(bin) != "bin" || tree == filepath.Clean(home) {
			continue
		}
		parts, _ := os.ReadDir(tree) // the trial shows what is missing
		for _, part := range parts {
			if installedPart.MatchString(part.Name()) {
				t.read = append(t.read, filepath.Join(tree, part.Name()))
			}
		}
	}
}

var installedPart = regexp.MustCompile(`^(?:bin|include|lib(?:32|64|exec)?|\w+-\w+-(?:linux-\w+|darwin[\d.]*))$`)

// ask runs a tool with the user's rights, and so in an empty folder, with no file of anybody else's.
// It returns the lines of the output, and then those of the standard error.
func ask(ctx context.Context, env []string, args ...string) (answers, error) {
	dir, err := sandbox.NewScratch("", "queens-trial-")
	if err != nil {
		return nil, err
	}
	defer sandbox.RemoveScratch(dir)
	var text bytes.Buffer
	command := program.Direct{Args: args, Sandbox: sandbox.Open(true), Access: sandbox.Access{Scratch: dir, Env: env}}
	result, err := program.Program{Timeout: compileLimit}.RunDirect(ctx, command, copyTo(&text))
	return strings.Split(text.String()+result.Stderr, "\n"), cmp.Or(err, failure(result))
}

// answers are the lines that a tool printed.
type answers []string

// line is empty if the tool printed too few, which the trial then shows.
func (a answers) line(i int) string {
	if i >= len(a) {
		return ""
	}
	return strings.TrimSpace(a[i])
}

func copyTo(text *bytes.Buffer) func(io.Reader) error {
	return func(r io.Reader) error {
		_, err := text.ReadFrom(r)
		return err
	}
}

func failure(r program.Result) error {
	if r.Outcome == program.Finished {
		return nil
	}
	return errors.New(cmp.Or(r.LastError(), r.Reason))
}

// try builds and runs a program that must print "ok".
func (t *toolchain) try(ctx context.Context, box *sandbox.Sandbox, text string) error {
	entry := &unit{name: "trivial" + t.extensions[0], text: text}
	entry.Runs = true
	if t.outline != nil {
		entry.Outline = t.outline(text)
	}
	trial := job{
		Submission: Submission{Path: entry.name},
		Options:    Options{Sandbox: box},
		toolchain:  t,
		fileSet:    fileSet{units: []*unit{entry}},
	}
	b, err := trial.fromCopies(ctx)
	if err != nil {
		return err
	}
	defer b.Close()
	var output bytes.Buffer
	result, err := b.Run(ctx, program.Program{Timeout: compileLimit}, 1, copyTo(&output))
	if err := cmp.Or(err, failure(result)); err != nil {
		return err
	}
	if got := strings.TrimSpace(output.String()); got != "ok" {
		return fmt.Errorf("it printed %.60q", got)
	}
	return nil
}
