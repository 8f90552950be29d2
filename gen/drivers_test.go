package gen

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

var driverArgs = flag.String("drivers", "", "arguments of go test for TestDriversOnGeneratedCode, such as './lattice -run Tables', in place of ./...")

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
		routine := strings.HasPrefix(line, "=== ") || strings.Contains(line, "--- PASS")
		if !routine {
			t.Log(strings.TrimSuffix(line, "\n"))
		}
	}
	must(t, err)
}

// copyWithTests returns a module with a copy of each generated package, and all
// its tests. They cannot lie in generated/, since package verify imports that.
func copyWithTests(t *testing.T) string {
	root, err := filepath.Abs("..")
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module copy\n\ngo 1.26.0\n"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "go.work"), fmt.Appendf(nil, "go 1.26.0\n\nuse .\nuse %q\n", root), 0o666))
	for _, v := range variants {
		must(t, os.CopyFS(filepath.Join(dir, v.Name), os.DirFS(filepath.Join(root, "generated", v.Name))))
		written, err := v.testFile(everySize())
		must(t, err)
		tests := []file{written}
		paths, err := fs.Glob(v.driver, "internal/*/*_test.go")
		must(t, err)
		for _, p := range paths {
			if name := path.Base(p); name != adapterTest {
				tests = append(tests, file{name: name, parts: [][]byte{source(v.driver, name)}})
			}
		}
		for _, test := range tests {
			must(t, test.complete(Spec{Variant: v.Name, Package: v.Name}))
			must(t, os.WriteFile(filepath.Join(dir, v.Name, test.name), test.text, 0o666))
		}
	}
	return dir
}

// goCommand runs in such a module.
func goCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK="+filepath.Join(dir, "go.work"), "GOFLAGS=-buildvcs=false")
	return cmd
}
