package grade

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

func needShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
}

func TestEndlessOutputHasItsOwnVerdict(t *testing.T) {
	needShell(t)
	if testing.Short() {
		t.Skip("reads 64 MB")
	}
	endless := "while echo " + strings.Repeat("tracing ", 1000) + "; do :; done"
	request := Request{Sizes: []int{1}, Expect: judge.All, Form: judge.Auto, Spell: spell, Replay: noReplay}
	rows, err := request.Grade(t.Context(), nil, []string{endless}, func(float64) {})
	if err != nil || rows[0].Verdict != judge.TooMuchOutput {
		t.Errorf("got %v, want too much output", err)
	}
}
