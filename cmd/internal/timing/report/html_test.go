package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/page/pagetest"
	"github.com/queens/queens/cmd/internal/timing"
)

const longName = "submissions/second_term/the_solver_of_the_week_"

// sixtyRows returns invented results of ten solvers at n = 6 to 11. Two have long
// names that differ only at the end, and one of those crashes at the last size.
func sixtyRows() *timing.Results {
	r := invented()
	figures := *r.Rows[0].Figures
	figures.Growth, figures.RatioInterval = 4.5, &timing.Span{Low: 0.5, High: 1.5}
	remarked := figures
	remarked.NoiseOf = longName + "a.py"
	r.Entrants = []timing.Entrant{{Name: longName + "a.py"}, {Name: longName + "b.py"}}
	for i := range 8 {
		r.Entrants = append(r.Entrants, timing.Entrant{Name: fmt.Sprint("solver", i)})
	}
	r.Rows = nil
	for n := 6; n <= 11; n++ {
		for i, e := range r.Entrants {
			r.Entrants[i].Symmetry = "unknown"
			row := timing.Row{N: n, Solver: e.Name, Status: judge.OK, Figures: &figures}
			switch {
			case i == 1 && n == 11:
				row.Status, row.Figures, row.Reason = judge.Crash, nil, "exit code 1: the last words of the crash"
			case i == 1:
				row.Figures = &remarked
			}
			r.Rows = append(r.Rows, row)
		}
	}
	return r
}

func TestPageKeepsNamesAsText(t *testing.T) {
	r := invented()
	r.Entrants[0].Name = "</svg><img src=x onerror=f()>"
	r.Rows[2].Solver, r.Rows[4].Solver = r.Entrants[0].Name, r.Entrants[0].Name
	got := pagetest.Browse(t, pagetest.Phone, written(t, r, "html"), `
		const counts = ["img", "b", "svg", ".line"].map((selector) => all(selector).length);
		return [...counts, document.body.innerText.includes("<img src=x")].join()`)
	if want := "0,0,2,6,true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPagePrintsWhole(t *testing.T) {
	text := pagetest.Print(t, written(t, sixtyRows(), "html"))
	wholeRow := regexp.MustCompile(`(?m)^\W*\d+ .* 1.00 ms .* 4.5x .* unknown$`)
	if rows := len(wholeRow.FindAllString(text, -1)); rows != 59 {
		t.Errorf("%d rows with times were printed to their last column, want 59:\n%s", rows, text)
	}
	for words, want := range map[string]int{"within noise of": 5, "the last words of the crash": 1} {
		if got := strings.Count(text, words); got != want {
			t.Errorf("%q was printed %d times, want %d", words, got, want)
		}
	}
}

func TestPageOnALaptop(t *testing.T) {
	got := pagetest.Browse(t, pagetest.Laptop, written(t, sixtyRows(), "html"), `
		const [table] = all(".scrolls"), [extent] = all(".extent");
		const seen = [extent.textContent, "said at once " + inSight(extent)];
		seen.push("hides rows " + (table.scrollHeight > table.clientHeight + 1));
		seen.push("explains " + all("dl.faint dt").map((term) => term.textContent));
		all(".line").at(-1).scrollIntoView({ block: "end" });
		seen.push("headings at the end " + all("th.name").some(inSight));
		seen.push("remarks " + all(".remark div").filter((remark) => remark.innerText && box(remark).width).length);
		return seen.join("; ");`)
	want := "The table below has 60 rows, for the sizes 6 to 11.; said at once true; hides rows false; " +
		"explains wall,ratio,growth,symmetry; headings at the end true; remarks 6"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPageOnAPhone(t *testing.T) {
	got := pagetest.Browse(t, pagetest.Phone, written(t, sixtyRows(), "html"), `
		const [chart] = all(".upright svg"), labels = all(".upright text"), style = getComputedStyle;
		const isLegible = (text) => parseFloat(style(text).fontSize) * chart.getScreenCTM().a >= 11;
		const isInChart = (text) => box(text).right <= box(chart).right && box(text).bottom <= box(chart).bottom;
		const legend = labels.map((text) => text.textContent).join("");
		const seen = ["legible " + labels.every((text) => isLegible(text) && isInChart(text))];
		seen.push("legends differ " + ["a.py", "b.py"].every((end) => legend.includes("`+longName+`" + end)));

		const [table] = all(".scrolls"), remarks = all(".remark div").filter((div) => box(div).width > 0);
		const canBeRead = (element) => {
			scrollBy(0, box(element).top - 200);
			return inSight(element);
		};
		for (const left of [0, 200, table.scrollWidth]) {
			table.scrollLeft = left;
			seen.push("remarks " + remarks.filter(canBeRead).length, "names " + all("td.name").every(canBeRead));
		}
		seen.push("scrolled " + (table.scrollLeft > 200), "fits " + (document.documentElement.scrollWidth <= 390));
		seen.push("fault stands out " + (style(remarks.at(-1)).color !== style(remarks[0]).color));
		return seen.join("; ");`)
	want := "legible true; legends differ true; " + strings.Repeat("remarks 6; names true; ", 3) +
		"scrolled true; fits true; fault stands out true"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
