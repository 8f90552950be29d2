package report

import (
	"os"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/timing"
)

func TestTableFitsTheTerminal(t *testing.T) {
	data, err := os.ReadFile("../../../../testdata/compare/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	r, err := timing.Read(strings.NewReader(strings.ReplaceAll(string(data), `"flags"`, `"a name of 24 characters."`)))
	if err != nil {
		t.Fatal(err)
	}
	text := timesSheet(r, Spell).text(80)
	for line := range strings.SplitSeq(text, "\n") {
		if runewidth.StringWidth(line) > 80 {
			t.Errorf("too long: %s", line)
		}
	}
	lacks := func(part string) bool { return !strings.Contains(text, part) }
	if lacks("RATIO") || lacks("also shows: runs") || lacks("wrong: ") {
		t.Error(text)
	}
}
