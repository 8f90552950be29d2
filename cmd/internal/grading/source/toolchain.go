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
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A toolchain is a language's tools as this machine has them.
type toolchain struct {
	*language
	tool        string
	answers     []string // to the language's ask
	read        []string // the files and folders that it needs
	path        []string // the folders of its programs
	settings    []string // for the environment, besides the language's
	sharedCache string   // empty if there is none
}

// A MissingToolError says that a file needs a toolchain that is not on the PATH, or does not work.
// That is no fault of the file.
type MissingToolError struct {
	Language string
	Tools    []string // one of which would do
	Cause    string   // why the first that is on the PATH does not work
	Blocked  string   // as in a [program.Result], if it works only without the sandbox
}

func (e *MissingToolError) Error() string {
	if e.Cause != "" {
		return fmt.Sprintf("%s needs a working %s, but %s", e.Language, strings.Join(e.Tools, " or "), e.Cause)
	}
	return fmt.Sprintf("%s needs %s, which is not on the PATH", e.Language, strings.Join(e.Tools, " or "))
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
	dir, err := sandbox.NewScratch("", "queens-trial-")
	if err != nil {
		return nil, err
	}
	defer sandbox.RemoveScratch(dir)
	missing := &MissingToolError{Language: l.name, Tools: l.tools}
	for _, name := range l.tools {
		tool, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		t := &toolchain{language: l, tool: tool}
		located := t.locate(ctx, dir, box)
		if err = located; err == nil {
			if err = t.try(ctx, box); err == nil {
				return t, nil
			}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if missing.Cause == "" {
			missing.Cause = fmt.Sprintf("%s cannot build and run a trivial program: %v", tool, err)
			if located == nil && !box.Off && t.try(ctx, sandbox.Open(true)) == nil {
				missing.Blocked = cmp.Or(box.Refusal(err.Error()), "its toolchain needs more than it was given")
			}
		}
	}
	return nil, missing
}

var anyLine = regexp.MustCompile(`(.+)`)

// locate finds what the tool needs. It runs the tool with the user's rights, and so with no file of anybody else's.
func (t *toolchain) locate(ctx context.Context, dir string, box *sandbox.Sandbox) error {
	if runtime.GOOS == "darwin" && t.ask == nil && filepath.Dir(t.tool) == "/usr/bin" {
		// Apple's compilers are shims too, which need more than the sandbox allows.
		tool, errTool := output(ctx, dir, nil, "/usr/bin/xcrun", "--find", filepath.Base(t.tool))
		kit, errKit := output(ctx, dir, nil, "/usr/bin/xcrun", "--sdk", "macosx", "--show-sdk-path")
		if err := cmp.Or(errTool, errKit); err != nil {
			return err
		}
		t.tool, t.settings = anyLine.FindString(tool), []string{"SDKROOT=" + anyLine.FindString(kit)}
	}
	t.addInstallation(t.tool)
	if t.ask != nil {
		fixed := slices.DeleteFunc(slices.Clone(t.env), func(setting string) bool { return strings.Contains(setting, "{") })
		text, err := output(ctx, dir, fixed, append([]string{t.tool}, t.ask...)...)
		if err != nil {
			return err
		}
		for _, match := range cmp.Or(t.answer, anyLine).FindAllStringSubmatch(text, -1) {
			t.answers = append(t.answers, strings.TrimSpace(match[1]))
		}
	}
	fill := strings.NewReplacer(t.places()...).Replace
	if program, err := exec.LookPath(fill(t.real)); err == nil {
		t.tool = program
		t.addInstallation(program)
	}
	for _, path := range t.reads {
		if path = fill(path); filepath.IsAbs(path) {
			t.read = append(t.read, path)
		}
	}
	if cache := fill(t.cache); filepath.IsAbs(cache) && os.MkdirAll(cache, 0o700) == nil {
		t.sharedCache = cache
	}
	if t.linksC {
		if c, err := toolchainOf(ctx, languageOf(".c"), box); err == nil { // without it, the trial shows whether another linker serves
			t.read, t.path, t.settings = append(t.read, c.read...), append(t.path, c.path...), c.settings
		}
	}
	slices.Sort(t.read)
	t.read = slices.Compact(t.read)
	return nil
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

func (t *toolchain) places() []string {
	places := []string{"{tool}", t.tool, "{null}", os.DevNull}
	for i, answer := range t.answers {
		places = append(places, fmt.Sprintf("{%d}", i+1), answer)
	}
	return places
}

// output runs a command of the user's own in dir, and returns its output followed by its standard error.
func output(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var text bytes.Buffer
	command := program.Direct{Args: args, Sandbox: sandbox.Open(true), Access: sandbox.Access{Scratch: dir, Env: env}}
	result, err := program.Program{Timeout: compileLimit}.RunDirect(ctx, command, copyTo(&text))
	return text.String() + result.Stderr, cmp.Or(err, failure(result))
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

// try builds and runs the trivial program, after it has warmed the cache.
func (t *toolchain) try(ctx context.Context, box *sandbox.Sandbox) error {
	if t.sharedCache != "" {
		warming, err := t.newBuild("", box)
		if err != nil {
			return err
		}
		defer warming.Close()
		if err := warming.compile(ctx, warming.filled(t.warm), t.sharedCache); err != nil {
			return err
		}
	}
	name := "trivial" + t.extensions[0]
	b, err := t.build(ctx, name, newUnit(t.language, name, []byte(t.trivial)), Options{Whole: true, Sandbox: box})
	if err != nil {
		return err
	}
	defer b.Close()
	var text bytes.Buffer
	result, err := b.Run(ctx, program.Program{Timeout: compileLimit}, 1, copyTo(&text))
	if err := cmp.Or(err, failure(result)); err != nil {
		return err
	}
	if got := strings.TrimSpace(text.String()); got != "ok" {
		return fmt.Errorf("it printed %.60q", got)
	}
	return nil
}
