package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A crate builds a file of a folder with Cargo.toml. It works on a copy, since Cargo writes its lock file.
type crate struct {
	cargo  string
	caches []string // those of the user's dependencies
	target cargoTarget

	// chain has the entry, and then the file that declares each as a module, up to the first file of the target.
	chain []*unit
}

// A cargoTarget is a library or a program, as "cargo metadata" describes it.
type cargoTarget struct {
	Name string   `json:"name"`
	Kind []string `json:"kind"`
	Root string   `json:"src_path"`

	manifest string
}

func (t cargoTarget) isLibrary() bool {
	return slices.Contains(t.Kind, "lib") || slices.Contains(t.Kind, "rlib")
}

// flag is that which selects the target, or "" for a test, a benchmark or a build script.
func (t cargoTarget) flag() string {
	switch {
	case t.isLibrary():
		return "--lib"
	case slices.Contains(t.Kind, "bin"):
		return "--bin=" + t.Name
	case slices.Contains(t.Kind, "example"):
		return "--example=" + t.Name
	}
	return ""
}

func (c *crate) compile(ctx context.Context, j *job, a attempt) error {
	if c.chain == nil {
		if err := c.open(ctx, j); err != nil {
			return err
		}
	}
	files, flag, err := c.edits(j, a)
	if err != nil {
		return err
	}
	if err := j.build.write(files); err != nil {
		return err
	}
	s := c.step(j, "build", "--release", "--message-format=json-diagnostic-short", flag)
	s.dir = filepath.Dir(c.target.manifest)
	output, err := j.build.run(ctx, s)
	program, complaints := readCargoMessages(output, j.build.copy(""))
	if refused, ok := errors.AsType[*CompileError](err); ok {
		return cargoFailure(refused, j.build.inOwnName(complaints))
	}
	if err != nil || a.mode == asLibrary {
		return err
	}
	if !isWithin(program, j.build.dir) {
		return &UnbuildableError{Cause: "cargo built no program from it", OwnBuild: true}
	}
	j.build.command, j.build.callCommand = []string{program}, []string{program}
	return markExecutable(program)
}

// open copies the project, and asks Cargo which target the entry belongs to.
func (c *crate) open(ctx context.Context, j *job) (err error) {
	c.cargo, err = exec.LookPath(filepath.Join(j.home, "bin", "cargo"))
	if err != nil {
		return &MissingToolError{Language: "a folder with Cargo.toml", Tools: []string{"cargo"}}
	}
	entry, err := j.copyCrate()
	if err != nil {
		return err
	}
	c.caches, err = j.build.makeCargoHome()
	if err != nil {
		return err
	}
	s := c.step(j, "metadata", "--no-deps", "--format-version=1")
	s.dir = filepath.Dir(entry)
	output, err := j.build.run(ctx, s)
	if refused, ok := errors.AsType[*CompileError](err); ok {
		return cargoFailure(refused, "")
	} else if err != nil {
		return err
	}
	targets, err := readCargoTargets(output)
	if err != nil {
		return err
	}
	for _, target := range targets {
		if isWithin(target.Root, j.build.copy("")) && c.findChain(ctx, j, target, entry) {
			return nil
		}
	}
	return errNotInProject
}

// readCargoTargets puts the libraries first, since a program may declare their files as modules too.
func readCargoTargets(metadata []byte) (targets []cargoTarget, err error) {
	var workspace struct {
		Packages []struct {
			Manifest string        `json:"manifest_path"`
			Targets  []cargoTarget `json:"targets"`
		} `json:"packages"`
	}
	if err := json.Unmarshal(metadata, &workspace); err != nil {
		return nil, fmt.Errorf("cannot read what cargo metadata printed: %w", err)
	}
	for _, member := range workspace.Packages {
		for _, target := range member.Targets {
			target.manifest = member.Manifest
			if target.isLibrary() {
				targets = slices.Insert(targets, 0, target)
			} else if target.flag() != "" {
				targets = append(targets, target)
			}
		}
	}
	return targets, nil
}

// findChain reports whether the entry is a file of the target.
func (c *crate) findChain(ctx context.Context, j *job, target cargoTarget, entry string) bool {
	files, err := j.gather(ctx, j.Sandbox, target.Root, "")
	if err != nil {
		return false
	}
	for _, u := range files.units {
		if filepath.Join(filepath.Dir(target.Root), u.name) != entry {
			continue
		}
		for c.target = target; u != nil; u = u.importer {
			c.chain = append(c.chain, u)
		}
		return true
	}
	return false
}

// edits gives the files that an attempt changes in the copy, and the flag that selects what to build.
// Each module on the way from the target's first file to the entry passes the driver up, so none need be public.
func (c *crate) edits(j *job, a attempt) (files map[string]string, flag string, err error) {
	top, errTop := filepath.Rel(j.build.copy(""), filepath.Dir(c.target.Root))
	manifest, errManifest := filepath.Rel(j.build.copy(""), c.target.manifest)
	if err := cmp.Or(errTop, errManifest); err != nil {
		return nil, "", err
	}
	files = map[string]string{}
	for i, u := range c.chain {
		text := u.text
		if a.mode == withDriver && u.importer == nil && !c.target.isLibrary() {
			text = withMain(u, a.mode)
		}
		switch {
		case a.mode != withDriver:
		case i == 0:
			text += includeDriver
			files[filepath.Join(top, path.Dir(u.name), driverName+".rs")] = rustDriver(a.function, true)
		default:
			text += fmt.Sprintf("\npub use self::%s::%s;\n", moduleName(c.chain[i-1]), driverName)
		}
		files[filepath.Join(top, u.name)] = text
	}
	if a.mode != withDriver || !c.target.isLibrary() {
		return files, c.target.flag(), nil
	}
	own, err := readPlain(c.target.manifest)
	library := strings.ReplaceAll(c.target.Name, "-", "_")
	files[manifest] = fmt.Sprintf("%s\n[[bin]]\nname = %[2]q\npath = \"%[2]s_main.rs\"\n", own, driverName)
	files[filepath.Join(filepath.Dir(manifest), driverName+"_main.rs")] = fmt.Sprintf(
		"//! The driver.\nextern crate %s;\nfn main() { %[1]s::%s() }\n", library, driverName)
	return files, "--bin=" + driverName, err
}

func moduleName(u *unit) string {
	if path.Base(u.name) == "mod.rs" {
		return path.Base(path.Dir(u.name))
	}
	return stemOf(path.Base(u.name))
}

func (c *crate) step(j *job, args ...string) step {
	return step{
		args: slices.Concat([]string{c.cargo, "--offline", "--quiet"}, args),
		read: c.caches,
		env: []string{
			"RUSTC=" + j.tool,
			"CARGO_HOME=" + j.build.cargoHome(),
			"CARGO_TARGET_DIR=" + filepath.Join(j.build.dir, "target"),
		},
	}
}

// readCargoMessages returns the program that was built, and the errors in the code below a folder.
func readCargoMessages(output []byte, own string) (program, complaints string) {
	for line := range bytes.Lines(output) {
		var event struct {
			Executable string `json:"executable"`
			Manifest   string `json:"manifest_path"`
			Message    struct {
				Level    string            `json:"level"`
				Rendered string            `json:"rendered"`
				Spans    []json.RawMessage `json:"spans"`
			} `json:"message"`
		}
		if json.Unmarshal(line, &event) != nil { // a macro may print
			continue
		}
		program = cmp.Or(event.Executable, program)
		if event.Message.Level == "error" && len(event.Message.Spans) > 0 && isWithin(event.Manifest, own) {
			complaints += event.Message.Rendered
		}
	}
	return program, strings.TrimSpace(complaints)
}

// cargoFailure blames the code only for an error at a place in it. Cargo also fails for a dependency
// that is not on the machine, and where Landlock's first version refuses a rename between folders.
func cargoFailure(refused *CompileError, complaints string) error {
	if complaints != "" {
		return &CompileError{Output: complaints}
	}
	cause := strings.TrimPrefix(refused.Error(), "error: ")
	if at := strings.LastIndex(refused.Output, "Caused by:"); at >= 0 {
		reason, _, _ := strings.Cut(strings.TrimSpace(refused.Output[at+len("Caused by:"):]), "\n")
		cause += ": " + reason
	}
	return &UnbuildableError{Cause: "cargo cannot build it offline and in the sandbox: " + cause, OwnBuild: true}
}
