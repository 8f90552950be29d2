package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/page/pagetest"
)

// inventedClass has a row that passed only the sizes 1 to 3, and one with a large board at fault.
func inventedClass() Report {
	marks := func(score float64) *Marks { return &Marks{Score: &score, Expect: judge.All} }
	small := []string{".Q..", "Q...", "...Q", "..Q."}
	large := slices.Repeat([]string{"Q" + strings.Repeat(".", maxBoard-1)}, maxBoard)
	return Report{Rows: []Row{
		{Name: "ada.py", Verdict: judge.Wrong, N: new(4), Passed: []int{1, 2, 3}, Board: small, Marks: marks(0)},
		{Name: "bob.py", Verdict: judge.Wrong, N: new(maxBoard), Passed: []int{4}, Board: large, Marks: marks(0.5)},
	}}
}

func classPageOf(t *testing.T, report Report) string {
	t.Helper()
	var page strings.Builder
	if err := writeHTML(&page, report); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestClassPageExplainsItsColumns(t *testing.T) {
	table, sections, _ := strings.Cut(classPageOf(t, inventedClass()), "<section")
	ada, bob, _ := strings.Cut(sections, "<section")
	const rule = "Sizes below 4 earn nothing"
	if !strings.Contains(table, rule) || !strings.Contains(table, "<dt>Held to</dt>") {
		t.Errorf("the table is not explained:\n%s", table)
	}
	if !strings.Contains(ada, "It scores 0%. "+rule) || strings.Contains(bob, rule) {
		t.Errorf("the rule must stand by the row that it costs, and by no other:\n%s", ada)
	}
}

func TestClassPageSaysWhyNobodyHasAScore(t *testing.T) {
	passed := Row{Name: "ada.py", Verdict: judge.OK, Marks: &Marks{}}
	page := classPageOf(t, Report{Rows: []Row{passed}, Unscored: "the tasks differ"})
	if !strings.Contains(page, "the tasks differ") || !strings.Contains(page, "1 of 1 passed at every size") {
		t.Error(page)
	}
}

func TestClassPageOnAPhone(t *testing.T) {
	got := pagetest.Browse(t, pagetest.Phone, classPageOf(t, inventedClass()), `
		const [table] = all(".scrolls");
		table.scrollLeft = table.scrollWidth;
		const seen = ["scrolled " + (table.scrollLeft > 50), "names stay " + all("td:first-child").every(inSight)];
		for (const board of all("svg")) {
			const numbers = [...board.querySelectorAll(".numbers text")];
			const pixels = parseFloat(getComputedStyle(numbers[0]).fontSize) * board.getScreenCTM().a;
			const isInside = (text) => box(text).left >= box(board).left && box(text).top >= box(board).top;
			const firstFour = numbers.filter((_, i) => i < 8 && i % 2 === 0).map((text) => text.textContent);
			seen.push(firstFour + " legible " + (pixels >= 11 && numbers.every(isInside)));
		}
		seen.push("fits " + (document.documentElement.scrollWidth <= 390));
		return seen.join("; ");`)
	want := "scrolled true; names stay true; 0,1,2,3 legible true; 0,4,8,12 legible true; fits true"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
