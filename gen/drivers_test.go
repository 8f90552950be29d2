package gen

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

var (
	driverArgs = flag.String("drivers", "", "go test's arguments for the drivers, such as './lattice -run Tables'")
	emulateArm = flag.Bool("arm64", false, "build the generated code for arm64, and run its tests under qemu-aarch64")
)

const emulator = "qemu-aarch64"

// routineLine matches what go test -v prints when all is well.
var routineLine = regexp.MustCompile(`^=== |--- PASS|this processor lacks`)

// A driver's own tests run on stand-ins for the generated code. This runs them
// on generated/ as it is on disk, together with the test that -test writes.
func TestDriversOnGeneratedCode(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs other tests")
	}
	t.Parallel()
	args := []string{"-v", "./..."}
	if *driverArgs != "" {
		args = strings.Fields(*driverArgs)
	}
	out, err := goCommand(t, copyWithTests(t), append([]string{"test", "-vet=off"}, args...)...).CombinedOutput()
	for line := range strings.Lines(string(out)) {
		if !routineLine.MatchString(line) {
			t.Log(strings.TrimSuffix(line, "\n"))
		}
	}
	must(t, err)
}

// newModule returns the folder of an empty module, which may import any package of this one but the commands'.
func newModule(t *testing.T) string {
	root, err := filepath.Abs("..")
	must(t, err)
	// Under this name, the module may import gen/internal.
	const module = "module github.com/queens/queens/gen/copy\n\ngo 1.26.0\n"
	workspace := fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", root)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "go.work"), []byte(workspace), 0o666))
	return dir
}

// copyWithTests returns a module with a copy of each generated package, and all
// its tests. They cannot lie in generated/, since package verify imports that.
func copyWithTests(t *testing.T) string {
	dir := newModule(t)
	for _, v := range variants {
		must(t, os.CopyFS(filepath.Join(dir, v.Name), os.DirFS(filepath.Join("..", "generated", v.Name))))
		for _, test := range testsOf(t, v) {
			must(t, test.complete(Spec{Variant: v.Name, Package: v.Name}))
			must(t, os.WriteFile(filepath.Join(dir, v.Name, test.name), test.text, 0o666))
		}
	}
	return dir
}

func testsOf(t *testing.T, v variant) []file {
	written, err := v.testFile(everySize())
	must(t, err)
	tests := []file{written}
	paths, err := fs.Glob(v.driver, "internal/*/*_test.go")
	must(t, err)
	if v.Name == "unrolled" { // it has a second driver
		paths, tests = append(paths, "internal/unrolled/steps_test.go"), append(tests, packingsTest(t))
	}
	for _, p := range paths {
		if name := path.Base(p); name != adapterTest && name != "standin_test.go" {
			text, err := os.ReadFile(p)
			must(t, err)
			tests = append(tests, file{name: name, parts: [][]byte{text}})
		}
	}
	return tests
}

// packingsTest lists the packings, each under the largest size that it serves.
func packingsTest(t *testing.T) file {
	var entries []jen.Code
	for _, n := range everySize() {
		if p := plan.Unrolled(n).Packing; p.MaxN == n {
			entries = append(entries, jen.Lit(n).Op(":").Op("&").Id(packingName(p)))
		}
	}
	d := newDeclarations()
	d.add("", variable("packings", jen.Map(jen.Int()).Op("*").Id("queensgenPacking").Add(lines(entries...))))
	f, err := d.into(file{name: "packings_test.go"})
	must(t, err)
	return f
}

// goCommand runs in such a module.
func goCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := goTool(t, args...)
	cmd.Dir = dir
	// With -trimpath, the build cache serves a copy in any folder.
	cmd.Env = append(cmd.Env, "GOWORK="+filepath.Join(dir, "go.work"), "GOFLAGS=-buildvcs=false -trimpath")
	return cmd
}

// goTool runs the go command, for the processor that the flags ask for.
func goTool(t *testing.T, args ...string) *exec.Cmd {
	if *emulateArm && args[0] == "test" {
		args = slices.Insert(args, 1, "-exec", emulator)
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = cmd.Environ()
	if *emulateArm {
		cmd.Env = append(cmd.Env, "GOARCH=arm64")
	}
	return cmd
}
