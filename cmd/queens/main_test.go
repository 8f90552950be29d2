package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"queens": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/script/queens",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[scriptTest{}] = env.T()
			docs, err := filepath.Abs("../../docs")
			env.Setenv("DOCS", docs)
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "confined" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return sandbox.Open(false).Level != sandbox.None, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "need": need},
	})
}

// need PROGRAM skips the script if the program is missing, or fails it in CI.
func need(ts *testscript.TestScript, _ bool, args []string) {
	testenv.Need(ts.Value(scriptTest{}).(testing.TB), args[0]) //nolint:forcetypeassert // Setup put it there
}

type scriptTest struct{}

// exits CODE COMMAND [ARG...] runs a command and requires its exit code.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE COMMAND [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
