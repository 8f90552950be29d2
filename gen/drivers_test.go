package gen

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var driverArgs = flag.String("drivers", "", "arguments of go test for TestDriversOnGeneratedCode, in place of all packages")

// A driver's own tests run on stand-ins for the generated code. This lays them
// over generated/, so that they run on the real kernels too.
func TestDriversOnGeneratedCode(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and runs other tests")
	}
	root, err := filepath.Abs("..")
	must(t, err)
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	args := []string{"test", "-vet=off", "-overlay", filepath.Join(t.TempDir(), "overlay.json")}
	var packages []string
	for _, v := range variants {
		tests, err := filepath.Glob(filepath.Join(root, "gen", "internal", v.name, "*_test.go"))
		must(t, err)
		if len(tests) == 0 {
			t.Errorf("the %s driver has no tests", v.name)
		}
		for _, test := range tests {
			overlay.Replace[filepath.Join(root, "generated", v.name, filepath.Base(test))] = test
		}
		packages = append(packages, "../generated/"+v.name)
	}
	if *driverArgs != "" {
		packages = strings.Fields(*driverArgs)
	}
	text, err := json.Marshal(overlay)
	must(t, err)
	must(t, os.WriteFile(args[3], text, 0o666))
	out, err := exec.CommandContext(t.Context(), "go", append(args, packages...)...).CombinedOutput()
	t.Logf("\n%s", out)
	must(t, err)
}
