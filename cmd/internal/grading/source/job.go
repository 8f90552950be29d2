package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source/outline"
)

// Options settle what a submission leaves open.
type Options struct {
	PreferCounter bool             // call totalNQueens, if it has solveNQueens too
	Sandbox       *sandbox.Sandbox // for the build and its runs; nil is the strongest that the system has
}

// Compile builds a submission, and changes none of its files. Other submissions may still be built after
// a [*CompileError], a [*MissingToolError], an [*UnbuildableError] or a [*NoFunctionError].
func (s Submission) Compile(ctx context.Context, opts Options) (*Build, error) {
	if opts.Sandbox == nil {
		opts.Sandbox = sandbox.Open(false)
	}
	if s.Package != nil {
		return s.Package.Compile(ctx, opts)
	}
	l := languageOf(s.entryPath())
	tools, err := toolchainOf(ctx, l, opts.Sandbox)
	if err != nil {
		return nil, err
	}
	files, err := l.gather(ctx, opts.Sandbox, s.entryPath(), s.bound)
	if err != nil {
		return nil, err
	}
	loose := job{Submission: s, Options: opts, toolchain: tools, fileSet: files}
	if s.project.isBuiltByItsTool() {
		return loose.inProject(ctx)
	}
	b, err := loose.fromCopies(ctx)
	if refused, ok := errors.AsType[*CompileError](err); ok && s.project.file != "" && !refused.stopped {
		cause := fmt.Sprintf("it does not build without its %s, which is not run here: %v", s.project.file, refused)
		return nil, &UnbuildableError{Cause: cause, OwnBuild: true}
	}
	return b, err
}

// A job takes a submission to its build, in as many attempts as that needs.
type job struct {
	Submission
	Options
	*toolchain
	fileSet

	build    *Build
	attempts func(context.Context, *job, attempt) error // makes one; it is the language's, or a project's
	dialects []string

	candidates []string // the functions that could be named
}

// An attempt is one way to build a submission.
type attempt struct {
	mode     mode
	function outline.Function // for withDriver
	dialect  string
	prelude  bool // with the imports that interview sites provide
}

type mode int

const (
	asProgram  mode = iota // as it is
	withDriver             // which leaves a main function as it is, and supplies one if need be
	asLibrary              // with an empty main function if need be, to see whether its own code is sound
)

// errNotInProject says that a project's tool would leave the entry out.
var errNotInProject = errors.New("the file is no part of its project's build")

// inProject builds a file by the tool of its module or crate. If that fails, the fault may lie in
// a file that this one does not need, so it is also tried by itself.
func (j job) inProject(ctx context.Context) (*Build, error) {
	inProject := j
	inProject.attempts, inProject.dialects = j.project.compiler(), []string{""}
	b, err := inProject.finish(ctx)
	if err == nil || ctx.Err() != nil || errors.As(err, new(*NoFunctionError)) {
		return b, err
	}
	b, errAlone := j.fromCopies(ctx)
	if errAlone == nil || errors.Is(err, errNotInProject) {
		return b, errAlone
	}
	return nil, err
}

// fromCopies builds the files that were gathered.
func (j job) fromCopies(ctx context.Context) (*Build, error) {
	j.attempts, j.dialects = j.compile, j.language.dialects
	b, err := j.finish(ctx)
	// An inferred file may be another student's, and must not spoil one that builds without it.
	inferred := slices.IndexFunc(j.units, func(u *unit) bool { return u.inferred })
	if inferred >= 0 && errors.As(err, new(*CompileError)) {
		j.units = j.units[:inferred]
		if b, err := j.finish(ctx); err == nil {
			return b, nil
		}
	}
	return b, err
}

// finish makes a build, with a driver if there is a function to call.
func (j job) finish(ctx context.Context) (_ *Build, err error) {
	j.build, err = j.newBuild(j.Path, j.Sandbox)
	if err != nil {
		return nil, err
	}
	for _, u := range j.units {
		j.candidates = append(j.candidates, nameable(u.Outline)...)
	}
	if f, ok := j.chooseFunction(); ok {
		err = j.buildFunction(ctx, f)
	} else {
		err = j.buildProgram(ctx)
	}
	if err != nil {
		j.build.Close()
		return nil, err
	}
	j.build.noFunction = j.noFunction()
	return j.build, nil
}

// chooseFunction returns the function that the user named, or else one with a usual name.
func (j *job) chooseFunction() (outline.Function, bool) {
	entry, b := j.entry(), j.build
	if j.Func != "" {
		f, _ := namedFunction(j.visible(), j.Func) // the toolchain may find what the outline lacks
		b.Function, b.Named = j.Func, true
		return f, true
	}
	f, lists := usualFunction(j.visible(), j.listers)
	other, counts := usualFunction(j.visible(), j.counters)
	if f.NoAnswer && (entry.Runs || counts) { // it only prints, for the code that calls it
		lists = false
	}
	b.Counts = counts && (!lists || j.PreferCounter)
	if b.Counts {
		f, other = other, f
	}
	if !lists && !counts {
		return f, false
	}
	if lists && counts {
		b.Unjudged = other.Name
	}
	b.Function, b.MayBeWhole = f.Name, entry.Runs
	return f, true
}

// visible gives the functions of the entry, and those of the headers that it includes.
func (j *job) visible() (o outline.Outline) {
	for _, u := range j.units {
		if u == j.entry() || j.isHeader(u.name) {
			o.Functions = append(o.Functions, u.Functions...)
		}
	}
	return o
}

func (j *job) buildProgram(ctx context.Context) error {
	*j.build = *j.build.AsProgram()
	isInDoubt := j.needsMain && !j.entry().Runs
	var err error
	if !isInDoubt || j.headers != nil { // in C, a macro or an included file may supply main
		err = j.tryEach(ctx, attempt{mode: asProgram}, j.compileOnce)
		if !isInDoubt || !mayRetry(err) {
			return err
		}
	}
	if err := j.tryEach(ctx, attempt{mode: asLibrary}, j.compileOnce); err != nil {
		return err
	}
	return j.noFunction()
}

func (j *job) buildFunction(ctx context.Context, f outline.Function) error {
	var err error
	if j.build.Named && (!takesSize(f) || f.NoAnswer) && j.language != golang { // go/types knows better
		err = cmp.Or[error](j.tryEach(ctx, attempt{mode: asLibrary}, j.compileOnce), j.uncallable(f))
	} else {
		err = j.tryEach(ctx, attempt{mode: withDriver, function: f}, j.compileDriver)
	}
	if err == nil && j.looksUp && (j.build.Named || j.mayLackObject(f)) {
		err = j.lookUp(ctx, f)
	}
	if j.build.MayBeWhole && (mayRetry(err) || errors.As(err, new(*NoFunctionError))) {
		return j.buildProgram(ctx)
	}
	return err
}

// mayRetry reports whether a compiler refused the code, so that another attempt could succeed.
func mayRetry(err error) bool {
	refused, ok := errors.AsType[*CompileError](err)
	return ok && !refused.stopped
}

// tryEach tries each dialect, and returns the complaint about the first if none builds.
func (j *job) tryEach(ctx context.Context, a attempt, try func(context.Context, attempt) error) (first error) {
	dialects := j.dialects
	if dialects == nil {
		dialects = []string{""}
	}
	for _, prelude := range j.preludes(a.mode) {
		for _, dialect := range dialects {
			a.prelude, a.dialect = prelude, dialect
			err := try(ctx, a)
			if !mayRetry(err) {
				return err
			}
			first = cmp.Or(first, err)
		}
	}
	return first
}

// preludes says whether to try with a prelude or without one, with the likelier first.
func (j *job) preludes(m mode) []bool {
	switch {
	case m == asProgram || !j.hasPrelude:
		return []bool{false}
	case j.entry().Runs:
		return []bool{false, true}
	case m == withDriver && !j.build.Named:
		return []bool{true}
	}
	return []bool{true, false}
}

func (j *job) compileOnce(ctx context.Context, a attempt) error { return j.attempts(ctx, j, a) }

// compileDriver never returns an error of the driver's as the user's. Where the driver is
// mentioned, it builds the code again without one.
func (j *job) compileDriver(ctx context.Context, a attempt) error {
	err := j.compileOnce(ctx, a)
	refused, ok := errors.AsType[*CompileError](err)
	if !ok || refused.stopped || !strings.Contains(refused.Output, driverName) {
		return err
	}
	a.mode = asLibrary
	return cmp.Or[error](j.compileOnce(ctx, a), j.uncallable(a.function))
}

// mayLackObject reports whether the outline leaves it in doubt that a usual function can be called.
func (j *job) mayLackObject(f outline.Function) bool {
	needsArguments := func(other outline.Function) bool {
		return isConstructor(other) && other.Class() == f.Class() && other.Params > 0
	}
	return f.Params == outline.UnknownParams || slices.ContainsFunc(j.entry().Functions, needsArguments)
}

// lookUp has the driver load the file and look for the function. A failure to load it is left to the runs.
func (j *job) lookUp(ctx context.Context, f outline.Function) error {
	const limit = 10 * time.Second
	calls, _, err := j.build.drive(ctx, program.Program{Timeout: limit}, nil, 0)
	if calls.uncallable {
		return j.uncallable(f)
	}
	return err
}

// noFunction is the error for a submission that has no function by the name that was sought.
func (j *job) noFunction() *NoFunctionError {
	sought := []string{j.listers[0], j.counters[0]}
	if j.Func != "" {
		sought = []string{j.Func}
	}
	candidates := slices.Compact(slices.Sorted(slices.Values(j.candidates)))
	e := &NoFunctionError{Sought: sought, Candidates: candidates, Accepted: j.accepted}
	for _, f := range j.entry().Functions {
		if j.Func == "" && slices.Contains(slices.Concat(j.listers, j.counters), f.Name) {
			e.Signature = signatureOf(f)
		}
	}
	return e
}

// uncallable is the error for a function that the driver could not call, or could not find.
func (j *job) uncallable(f outline.Function) *NoFunctionError {
	e := j.noFunction()
	e.Candidates = slices.DeleteFunc(e.Candidates, func(name string) bool { return name == f.Name })
	if _, exists := namedFunction(j.visible(), cmp.Or(j.Func, f.Name)); exists {
		e.Signature = signatureOf(f)
	}
	return e
}

func signatureOf(f outline.Function) string {
	const longest = 120
	if f.Signature == "" || len(f.Signature) > longest {
		return f.Name
	}
	return f.Signature
}

// copies gives the texts of the gathered files by their names, with the entry's under another name in its folder.
// It returns the name of that copy.
func (j *job) copies(entryBase string) (files map[string]string, entry string) {
	files = map[string]string{}
	for _, u := range j.units[1:] {
		files[u.name] = u.text
	}
	entry = path.Join(j.entryDir(), entryBase)
	files[entry] = j.entry().text
	b, own := j.build, j.entryPath()
	b.ownNames = []string{
		b.copy(entry), own,
		"." + string(filepath.Separator) + entryBase, own,
		asPrefix(b.copy("")), asPrefix(j.top(own)),
	}
	return files, entry
}
