package trace

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/page/pagetest"
	"github.com/queens/queens/solvers"
)

func record(t *testing.T, p solvers.Problem, names ...string) (searches []Search) {
	t.Helper()
	for _, name := range names {
		solver, err := solvers.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		search, err := Record(t.Context(), solver, p)
		if err != nil {
			t.Fatal(err)
		}
		searches = append(searches, search)
	}
	return searches
}

func playerOf(t *testing.T, p solvers.Problem, names ...string) string {
	t.Helper()
	var page strings.Builder
	if err := writeHTML(&page, p, record(t, p, names...)); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// constrained has a given queen below most of the search, and two blocked squares.
var constrained = solvers.Problem{
	N:       5,
	Placed:  []solvers.Square{{Row: 4, Col: 3}},
	Blocked: []solvers.Square{{Row: 2, Col: 2}, {Row: 0, Col: 1}},
}

func TestEachRefusalHasItsAttacker(t *testing.T) {
	for _, search := range record(t, solvers.Problem{N: 5}, "naive", "reference", "flags", "sets") {
		for i, s := range search.Steps {
			if !s.Bad {
				continue
			}
			if s.Finding != Refused {
				t.Fatalf("%s, step %d: no attacker", search.Solver.Name, i+1)
			}
			pair := solvers.Problem{N: 5, Placed: []solvers.Square{s.Square, s.Queen}}
			if _, _, attack := pair.Attack(); !attack {
				t.Fatalf("%s: %v does not attack %v", search.Solver.Name, s.Queen, s.Square)
			}
		}
	}
}

func TestLongSearchIsCutButCounted(t *testing.T) {
	s := record(t, solvers.Problem{N: 7}, "naive")[0]
	if !s.IsCut() || len(s.Steps) != MaxSteps || s.Work.Solutions != 40 {
		t.Errorf("kept %d steps of %v", len(s.Steps), s.Work)
	}
}

func TestPagePlays(t *testing.T) {
	p := solvers.Problem{N: 5, Placed: []solvers.Square{{Row: 4, Col: 3}}, Blocked: []solvers.Square{{Row: 0, Col: 1}}}
	page := playerOf(t, p, "naive", "reference", "flags", "sets", "bitmask", "tightest")
	got := pagetest.Browse(t, pagetest.Phone, page, `
		const seen = [];
		const at = () => Number(byId("position").value);
		const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
		seen.push("marks " + all(".board .blocked").length + " " + all(".board .given").length);
		byId("step").click(); byId("step").click(); press("ArrowRight"); byId("back").click();
		seen.push("stepped " + at());
		const before = byId("solvers").innerText;
		press("End");
		const isComplete = (row) => row.cells[1].textContent === row.cells[2].textContent;
		seen.push("totals agree " + all("[data-total]").every(isComplete));
		seen.push("found " + all(".found svg").length);
		press("Home"); press("ArrowRight"); press("ArrowRight"); press("ArrowRight"); press("ArrowLeft");
		seen.push("rewinds " + (byId("solvers").innerText === before));
		press("-"); press(" "); await sleep(1000); byId("play").click();
		const paused = at(); await sleep(1000);
		seen.push("plays " + (paused >= 9 && paused <= 11), "pauses " + (at() === paused));
		press("Home");
		while (!all("section:nth-child(3) .board .refused").length) byId("step").click();
		seen.push(all(".now")[2].textContent, "attackers " + all("section:nth-child(3) .attacker.queen").length);
		seen.push("fits " + (document.documentElement.scrollWidth <= innerWidth));
		return seen.join("; ");`)
	want := "marks 6 6; stepped 2; totals agree true; found 6; rewinds true; plays true; pauses true; " +
		"For 1,0, read the one entry for its column. The queen on 0,0 attacks 1,0.; attackers 1; fits true"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// holds requires that each pattern is found in the sentences, or that it is not.
func holds(t *testing.T, sentences string, wanted map[string]bool) {
	t.Helper()
	for pattern, want := range wanted {
		if found := regexp.MustCompile(pattern).FindString(sentences); (found != "") != want {
			t.Errorf("%s: found %q", pattern, found)
		}
	}
}

func textOf(t *testing.T, p solvers.Problem, names ...string) string {
	t.Helper()
	var text strings.Builder
	if err := writeText(&text, p, record(t, p, names...)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTextAgreesWithBoard(t *testing.T) {
	holds(t, textOf(t, constrained, "naive", "reference", "flags", "sets"), map[string]bool{
		`naive.*free`:                                        false,
		`naive.*its queen does not attack`:                   true,
		`naive.*on 1,2: the queen on 0,2 attacks it`:         true,
		`(for 2,2|at 0,1).*free`:                             false,
		`flags.*for 2,2.*but 2,2 is blocked`:                 true,
		`reference.*at 0,1: blocked`:                         true,
		`for \d,3.*queen on 4,3 attacks`:                     true,
		`for [0-3],3.*free`:                                  false,
		`queen on 4,3 attacks 4,3`:                           false,
		`for \d,3, look at its column: (free|no queen)`:      false,
		`sets.*for 4,3, look at its column: not marked.*4,3`: true,
	})
	lost := solvers.Problem{N: 4, Placed: []solvers.Square{{Row: 0, Col: 0}, {Row: 1, Col: 1}}}
	holds(t, textOf(t, lost, "tightest"), map[string]bool{`look at row.*cannot all stand`: true})
}

// tightest places two forced queens at once, and they may attack each other.
func TestTightestGivesEachDeadEndAReason(t *testing.T) {
	for col := range 8 {
		p := solvers.Problem{N: 8, Placed: []solvers.Square{{Row: 0, Col: col}}}
		var standing []solvers.Square
		hasEmptyLine := false
		for i, s := range record(t, p, "tightest")[0].Steps {
			hasEmptyLine = s.Kind != solvers.Place && (hasEmptyLine || s.Bad)
			if s.Kind == solvers.Place {
				standing = append(standing[:s.Depth], s.Square)
			}
			_, _, attack := solvers.Problem{N: 8, Placed: slices.Concat(p.Placed, standing)}.Attack()
			isMove := s.Kind == solvers.Place || s.Kind == solvers.DeadEnd
			namesAttack := strings.Contains(s.sentence(), "attack")
			if isMove && attack != namesAttack || s.Kind == solvers.DeadEnd && !attack && !hasEmptyLine {
				t.Errorf("queen on 0,%d, step %d: %s, with queens on %v", col, i+1, s.sentence(), standing)
			}
		}
	}
}

func TestPageAgreesWithBoard(t *testing.T) {
	page := playerOf(t, constrained, "naive", "reference", "flags", "sets")
	holds(t, pagetest.Browse(t, pagetest.Laptop, page, `
		const said = new Set();
		for (let step = 1; step <= end; step++) {
			show(step);
			for (const panel of panels) {
				const seesQueen = panel.find(".board .looked.queen") ? "queen" : "none";
				said.add(panel.search.Name + " " + panel.sentence() + " [" + seesQueen + "]");
			}
		}
		return [...said].join("\n");`), map[string]bool{
		`(?i)no queen.*\[queen\]`:                                    false,
		`naive For.*No queen`:                                        false,
		`naive.*The queen there does not attack`:                     true,
		`naive.*The queen there attacks`:                             true,
		`For 2,2.*so far\.`:                                          false,
		`flags For 2,2.*but 2,2 is blocked`:                          true,
		`reference.*at 0,1. That is blocked`:                         true,
		`flags For \d,3.*queen on 4,3 attacks`:                       true,
		`flags For 4,3.*column.*yet to place the given queen on 4,3`: true,
		`queen on 4,3 attacks 4,3`:                                   false,
	})
}

func TestPageShowsWhyForcedQueensFail(t *testing.T) {
	page := playerOf(t, solvers.Problem{N: 8, Placed: []solvers.Square{{Row: 0, Col: 3}}}, "tightest")
	holds(t, pagetest.Browse(t, pagetest.Laptop, page, `
		while (position < end && !all(".board .attacker").length) show(position + 1);
		const said = [all(".now")[0].textContent, all(".board .queen:is(.attacker, .refused)").length];
		while (position < end && panels[0].last.kind !== DEAD_END) show(position + 1);
		return [...said, all(".now")[0].textContent].join("\n");`), map[string]bool{
		`^Place a queen on \d,\d. The queen on \d,\d attacks it, but both were forced.*\n2\n`: true,
		`\nThe forced queens on \d,\d and \d,\d attack each other`:                            true,
	})
}

func TestSentenceAndBoardAreInSightOnALaptop(t *testing.T) {
	page := playerOf(t, constrained, "naive", "reference", "flags")
	got := pagetest.Browse(t, pagetest.Laptop, page, `
		const tops = new Set();
		for (let step = 0; step <= 100; step++) {
			show(step);
			tops.add(box(all(".board")[0]).top);
		}
		const hasRoomBelow = (sentence) => box(sentence).bottom < innerHeight - 100;
		return [all(".now").every(hasRoomBelow), all(".now, .board").every(inSight), tops.size].join(" ");`)
	if want := "true true 1"; got != want {
		t.Errorf("room below the sentences, all in sight, places of the board: got %s, want %s", got, want)
	}
}

func TestPageControlsAndKey(t *testing.T) {
	p := solvers.Problem{N: 5}
	page := playerOf(t, p, "flags", "bitmask")
	got := pagetest.Browse(t, pagetest.Phone, page, `
		const seen = [], bitmask = panels[1];
		const send = (target, type, key = " ") =>
			target.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, cancelable: true }));
		byId("step").focus();
		seen.push("presses " + (send(byId("step"), "keydown") || send(byId("step"), "keyup")));
		seen.push(byId("play").textContent);
		for (const time of ["first", "again"]) {
			location.hash = "#30";
			await new Promise((wake) => addEventListener("hashchange", wake, { once: true }));
			seen.push(byId("count").textContent.replace(/ of .*/, ""), byId("play").textContent);
			byId("step").click();
		}
		seen.push(bitmask.find(".rows").textContent, bitmask.find(".columns").textContent);
		seen.push(bitmask.find(".key.closed").parentNode.textContent.trim());
		const [board, key] = [".board", ".legend"].map((part) => bitmask.find(part).getBoundingClientRect());
		seen.push("key by the board " + (key.top - board.bottom < 20));
		byId("speed").focus();
		seen.push("changes the speed " + send(byId("speed"), "keydown", "ArrowRight"), "at " + position);
		seen.push("down changes it " + send(byId("speed"), "keydown", "ArrowDown"));
		return seen.join("; ");`)
	want := "presses false; Pause; Step 30; Play; Step 30; Play; 01234; 01234; " +
		"attacked by a queen; key by the board true; changes the speed false; at 32; down changes it true"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
