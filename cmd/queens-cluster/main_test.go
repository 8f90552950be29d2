package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

func TestMain(m *testing.M) {
	testscript.Main(withoutSecrets{m}, map[string]func(){"queens-cluster": main})
}

// withoutSecrets keeps a developer's own settings from the tests.
type withoutSecrets struct{ *testing.M }

func (m withoutSecrets) Run() int {
	if errors.Join(os.Unsetenv(cluster.TokenVariable), os.Unsetenv(cluster.UserVariable), os.Unsetenv(cluster.PasswordVariable)) != nil {
		return 1
	}
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/script/queens-cluster",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"refuses": refuses},
	})
}

// refuses ARG... requires that queens-cluster exits 2 with nothing on standard output.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("queens-cluster", args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("got %v and the output %s, want exit 2 and none", err, strconv.Quote(ts.ReadFile("stdout")))
	}
}
