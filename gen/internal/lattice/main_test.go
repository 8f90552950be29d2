package lattice

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

var everyKernel = flag.Bool("every-kernel", false, "require even a part of the tests to run every kernel")

// TestMain fails a whole run in which some kernel of a usable path never ran.
func TestMain(m *testing.M) {
	flag.Parse()
	chosen := ""
	for _, name := range []string{"test.run", "test.skip", "test.list"} {
		chosen += flag.Lookup(name).Value.String()
	}
	if whole := !testing.Short() && chosen == ""; !whole && !*everyKernel {
		os.Exit(m.Run())
	}
	var watch trial.Watch
	for _, path := range kernelPaths {
		if path.usable {
			watch.Table(path.name, reflect.ValueOf(path.kernels))
		}
	}
	code := m.Run()
	if unrun := watch.Unrun(); code == 0 && len(unrun) > 0 {
		fmt.Printf("FAIL: no test ran these kernels: %q\n", unrun)
		code = 1
	}
	os.Exit(code)
}
