package report_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/testenv"
	"github.com/queens/queens/cmd/internal/timing"
	"github.com/queens/queens/cmd/internal/timing/report"
)

// saved returns what the first release wrote, with some text replaced.
func saved(t *testing.T, oldNew ...string) (text string, r *timing.Results, err error) {
	t.Helper()
	data, err := os.ReadFile("../../../../testdata/compare/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	text = strings.NewReplacer(oldNew...).Replace(string(data))
	r, err = timing.Read(strings.NewReader(text))
	return text, r, err
}

func TestFirstReleaseOpensWhole(t *testing.T) {
	text, r, err := saved(t)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range report.Formats() {
		var out bytes.Buffer
		if err := report.Write(&out, r, format); err != nil || !strings.Contains(out.String(), "bitmask") || format == "json" && out.String() != text {
			t.Errorf("%s: %v\n%.300s", format, err, &out)
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	for want, change := range map[string][]string{
		"line 2:":                {`"task":`, `task:`},
		"line 3:":                {`"threads": 1`, `"threads": "1"`},
		"a known task":           {`"count"`, `""`},
		"not listed":             {`"name": "flags"`, `"name": "other"`},
		"lacks samples":          {`"samples"`, `"simples"`},
		"does not go with":       {`"wrong"`, `"ok"`},
		"repeated, or out of or": {`"n": 7`, `"n": 6`},
	} {
		if _, _, err := saved(t, change...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPageKeepsNamesAsText(t *testing.T) {
	_, r, err := saved(t, `"flags"`, `"</svg><img src=x onerror=f()>"`)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := report.Write(&page, r, "html"); err != nil {
		t.Fatal(err)
	}
	got := testenv.Browse(t, page.String(), `
		const count = (selector) => document.querySelectorAll(selector).length;
		return [count("img"), count("svg"), count("tbody tr"), document.body.innerText.includes("<img src=x"), document.documentElement.scrollWidth <= innerWidth].join()`)
	if want := "0,1,8,true,true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
