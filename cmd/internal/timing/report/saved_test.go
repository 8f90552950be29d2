package report_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/timing"
	"github.com/queens/queens/cmd/internal/timing/report"
)

// saved returns what a release wrote, with some text replaced.
func saved(t *testing.T, file string, oldNew ...string) (text string, r *timing.Results, err error) {
	t.Helper()
	data, err := os.ReadFile("../../../../testdata/compare/" + file)
	if err != nil {
		t.Fatal(err)
	}
	text = strings.NewReplacer(oldNew...).Replace(string(data))
	r, err = timing.Read(strings.NewReader(text))
	return text, r, err
}

func TestEachReleaseOpensWhole(t *testing.T) {
	for _, file := range []string{"v1.json", "v2.json"} {
		text, r, err := saved(t, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, format := range report.Formats() {
			var out bytes.Buffer
			err := report.Write(&out, r, format, report.Spell)
			if err != nil || !strings.Contains(out.String(), "bitmask") || format == "json" && out.String() != text {
				t.Errorf("%s as %s: %v\n%.300s", file, format, err, &out)
			}
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	for want, change := range map[string][]string{
		"line 2:":                {`"task":`, `task:`},
		"line 3:":                {`"threads": 1`, `"threads": "1"`},
		"a known task":           {`"count"`, `""`},
		"off the 6 by 6 board":   {`"threads": 1`, `"threads": 1, "problem": {"placed": [[6, 0]]}`},
		"not listed":             {`"name": "flags"`, `"name": "other"`},
		"lacks samples":          {`"samples"`, `"simples"`},
		"does not go with":       {`"wrong"`, `"ok"`},
		"repeated, or out of or": {`"n": 7`, `"n": 6`},
	} {
		if _, _, err := saved(t, "v1.json", change...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
