package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(withoutSecrets{m}, map[string]func(){"queens-cluster": main})
}

// withoutSecrets keeps a developer's own settings from the tests, and the tests' tokens from the developer's home.
type withoutSecrets struct{ *testing.M }

// home is the home folder of the commands that the tests start.
var home string

func (m withoutSecrets) Run() int {
	var err error
	home, err = os.MkdirTemp("", "home")
	err = errors.Join(err, os.Unsetenv(tokenVariable), os.Unsetenv(userVariable), os.Unsetenv(passwordVariable))
	if err != nil {
		log.Print(err)
		return 1
	}
	defer func() { _ = os.RemoveAll(home) }()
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
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() != 2 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("got %v and the output %s, want exit 2 and none", err, strconv.Quote(ts.ReadFile("stdout")))
	}
}
