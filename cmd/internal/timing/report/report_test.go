package report

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"flag"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// awkward is mark-up in every format.
const awkward = "=a|<b>&*c* \x1b[2J/d"

// invented returns results with one of everything. Nothing in them was measured.
func invented() *timing.Results {
	figures := func(wall, ratio, growth float64) *timing.Figures {
		span := timing.Span{Low: 0.9 * wall, High: 1.2 * wall}
		sample := func(own float64) timing.Sample {
			return timing.Sample{Wall: own, CPU: wall, Calls: 5, Memory: 6 << 20}
		}
		return &timing.Figures{
			Wall: wall, CPU: wall, Range: span, Interval: &span, Ratio: ratio, Growth: growth, Memory: 6 << 20,
			Samples: []timing.Sample{sample(span.High), sample(span.Low)},
		}
	}
	outside := figures(0.00105, 1.05, 0)
	outside.Interval, outside.NoiseOf, outside.StartUpDominates, outside.MemoryIsBound = nil, "fast", true, true
	slow := figures(1, 1000, 0)
	slow.RatioInterval = &timing.Span{Low: 750, High: 1330}
	crash := "exit code 1: " + awkward + "\nBenchmarkX 1 1 ns/op"
	return &timing.Results{
		Task: "count", Threads: 1,
		Machine: timing.Machine{OS: "linux", Arch: "amd64", CPU: "Some CPU", Processors: 2, Go: "go1.26"},
		Entrants: []timing.Entrant{
			{Name: "slow", Symmetry: "no"}, {Name: "fast", Symmetry: "yes"},
			{Name: awkward, Command: "@run {n}", Symmetry: "unknown", StartUp: 0.0008},
		},
		Rows: []timing.Row{
			{N: 9, Solver: "fast", Status: judge.OK, Figures: figures(0.001, 1, 0)},
			{N: 9, Solver: awkward, Status: judge.OK, Figures: outside},
			{N: 9, Solver: "slow", Status: judge.OK, Figures: slow},
			{N: 10, Solver: "fast", Status: judge.OK, Figures: figures(0.01, 1, 10)},
			{N: 10, Solver: "slow", Status: judge.Dropped, Reason: "a run takes over 5s"},
			{N: 10, Solver: awkward, Status: judge.Crash, Reason: crash, Replay: "@run 10"},
		},
	}
}

// Spell stands in for the command's words.
func Spell(s judge.Setting) string {
	flags := map[judge.Option]string{judge.RunCount: "--runs", judge.TimeLimit: "--timeout"}
	return strings.TrimSpace(flags[s.Option] + " " + s.Value)
}

func written(t *testing.T, r *timing.Results, format string) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, r, format, Spell); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), "\x1b") {
		t.Errorf("%s passes an escape character on", format)
	}
	return out.String()
}

func TestTables(t *testing.T) {
	for format, file := range map[string]string{"table": "table.txt", "markdown": "table.md"} {
		path := filepath.Join("../../../../testdata/compare", file)
		got := written(t, invented(), format)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); go test -update rewrites it as:\n%s", path, err, got)
		}
	}
}

func TestJSONKeepsEverything(t *testing.T) {
	var back timing.Results
	err := json.Unmarshal([]byte(written(t, invented(), "json")), &back)
	if err != nil || !reflect.DeepEqual(&back, invented()) {
		t.Errorf("read back %+v, %v", back, err)
	}
}

func TestCSV(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(written(t, invented(), "csv"))).ReadAll()
	if err != nil || len(records) != 7 {
		t.Fatalf("%d records, %v", len(records), err)
	}
	cell := func(record int, heading string) string {
		for i, h := range records[0] {
			if h == heading {
				return records[record][i]
			}
		}
		return "no such column"
	}
	for _, test := range []struct {
		record        int
		heading, want string
	}{
		{1, "wall_seconds", "0.00100000"}, {1, "wall_high_95", "0.00120000"},
		{1, "growth", ""}, {4, "growth", "10.0000"},
		{2, "command", "'@run {n}"}, {2, "solver", `'=a|<b>&*c* \x1b[2J/d`},
		{2, "wall_low_95", ""}, {2, "peak_memory_is_upper_bound", "true"},
		{6, "status", "crash"}, {6, "wall_seconds", ""},
	} {
		if got := cell(test.record, test.heading); got != test.want {
			t.Errorf("record %d, %s: %q, want %q", test.record, test.heading, got, test.want)
		}
	}
}

// benchfmt is the reader that benchstat uses.
func TestBench(t *testing.T) {
	runs := map[string]int{}
	for in := benchfmt.NewReader(strings.NewReader(written(t, invented(), "bench")), "bench"); in.Scan(); {
		result, ok := in.Result().(*benchfmt.Result)
		if !ok {
			t.Fatal(in.Result())
		}
		name := result.Name.String()
		seconds, _ := result.Value("sec/op")
		if strings.Contains(name, "slow") && math.Abs(seconds-[]float64{1.2, 0.9}[runs[name]]) > 1e-9 {
			t.Errorf("%s: %v seconds", name, seconds)
		}
		runs[name]++
	}
	want := map[string]int{
		"Count/n=9/solver=fast-1":              2,
		"Count/n=9/solver=slow-1":              2,
		"Count/n=10/solver=fast-1":             2,
		"Count/n=9/solver=_a|<b>&*c*__[2J_d-1": 2,
	}
	if !reflect.DeepEqual(runs, want) {
		t.Errorf("runs %v", runs)
	}
	if names := benchNames([]timing.Entrant{{Name: "a b"}, {Name: "a/b"}}); names["a b"] == names["a/b"] {
		t.Errorf("two entrants share a name: %v", names)
	}
}

type drawing struct {
	Texts []string `xml:"text"`
	Paths []struct {
		D     string `xml:"d,attr"`
		Title string `xml:"title"`
	} `xml:"path"`
}

func drawn(t *testing.T, r *timing.Results) (d drawing) {
	t.Helper()
	text := written(t, r, "svg")
	err := xml.Unmarshal([]byte(text), &d)
	if err != nil || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return d
}

func TestChart(t *testing.T) {
	d := drawn(t, invented())
	heights := map[string]float64{}
	for _, path := range d.Paths {
		if path.Title != "" {
			y, _, _ := strings.Cut(strings.Fields(path.D)[1], "m")
			heights[path.Title], _ = strconv.ParseFloat(y, 64)
		}
	}
	base := heights["fast, n = 9: 1.00 ms"]
	one, three := base-heights["fast, n = 10: 10.0 ms"], base-heights["slow, n = 9: 1.00 s"]
	if len(heights) != 4 || one <= 0 || math.Abs(three-3*one) > 0.5 {
		t.Errorf("these marks are not on a log scale: %v", heights)
	}
	wanted := []string{`=a|<b>&*c* \x1b[2J/d`, "dropped at n = 10", "uses symmetry", "crash at n = 10", "100 ms"}
	for _, want := range wanted {
		if !strings.Contains(strings.Join(d.Texts, "\n"), want) {
			t.Errorf("the chart lacks %q", want)
		}
	}
}

func TestChartOfLittle(t *testing.T) {
	r := invented()
	for _, rows := range [][]timing.Row{r.Rows[:1], r.Rows[4:]} {
		r.Rows = rows
		if len(drawn(t, r).Texts) == 0 {
			t.Error("an empty chart")
		}
	}
}

// The contrast is that of WCAG 2, which asks 3 of lines and marks.
func TestColoursShowOnBothPapers(t *testing.T) {
	luminance := func(colour string) (sum float64) {
		rgb, _ := strconv.ParseUint(colour[1:], 16, 32)
		for i, weight := range []float64{0.0722, 0.7152, 0.2126} {
			sum += weight * math.Pow((float64(rgb>>(8*i)&255)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	for _, colour := range colours {
		light, dark := luminance("#ffffff")/luminance(colour), luminance(colour)/luminance("#161b22")
		if min(light, dark) < 3 {
			t.Errorf("%s: contrast %.1f on light, %.1f on dark", colour, light, dark)
		}
	}
}
