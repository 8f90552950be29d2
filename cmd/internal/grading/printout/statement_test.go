package printout

import (
	"fmt"
	"strings"
	"testing"
)

func statementOf(t *testing.T, text string) Statement {
	t.Helper()
	_, said := readAll(t, 8, text, 1<<18)
	return said
}

func TestClaims(t *testing.T) {
	names := map[Rank]string{Mention: "mention", Vague: "vague", Bare: "bare", Likely: "likely", Total: "total"}
	for _, c := range []struct{ text, want string }{
		{"Total solutions for an 8x8 board: 92", "total 92"},
		{"Found 14,200 solutions in 15 ms on 4 threads", "total 14200"},
		{"Answer: 92", "likely 92"},
		{"92", "bare 92"},
		{"Tally 92", "vague 92"},
		{"Expected: 92", "mention 92"},
		{"Nodes visited: 2057", ""},

		// A prompt is stripped, unless it states a total.
		{"Enter 1 to go on, or 2 to stop: ", ""},
		{"Press Enter to see all 91 valid arrangements: ", "total 91"},

		// Only a heading that is understood chooses a column.
		{"7 40\n8 92", "bare 92"},
		{"n,unique,total\n8,12,92", "likely 12, total 92"},
		{"n,foo,seconds\n8,92,3", "bare 92"},
		{"n,foo,bar\n8,92,12", "vague 92, vague 12"},
		{"dim;foo;bar\n8;92;12", "vague 92, vague 12"},
		{"size;classes;everything\n8;12;92", "vague 12, vague 92"},
	} {
		var got []string
		for _, claim := range statementOf(t, c.text).Claims {
			got = append(got, fmt.Sprint(names[claim.Rank], " ", claim.Value))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q: got %q, want %s", c.text, got, c.want)
		}
	}
}

func TestTotalThatIsNoNumber(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"Total solutions: seven", "Solutions: ninety-two", "Total: XCII",
			"Number of solutions for 8 queens is many",
			"Total solutions seven", "Total: ٩٢", "Found ९२ solutions", "Total solutions: undefined", "count = NaN",
			"Total solutions: {count}", "Total: %d", "Total solutions: seven (5 ms)",
			"Total solutions: None", "Number of solutions: <function count at 0x7f3a2b1c>",
			"There are seven solutions", "There are ninety-one solutions for n = 8:", "Found None solutions",
			"Found {count} solutions", "Found ${count} valid solutions.", "Found %d solutions",
			"undefined solutions found", "There are a total of ninety one solutions",
			"Total solutions: 45.5", "Total solutions: -1", "Total solutions: [object Object]",
		},
		false: {
			"Total solutions: 92", "Solutions:", "The solutions are as follows", "Solutions: (row, column)",
			"Total time: fast", "All solutions are shown below", "Method: backtracking",
			"Solutions: Q marks a queen on the board",
			"Here are some solutions:", "Found the following solutions:", "Printing solutions", "All solutions found",
			"There are no more solutions", "No more solutions found", "Total: 0.25 s",
			"Found 92 nice solutions", "Total nice solutions: 92", "Solutions for n = 2: none",
			"Solutions found in 0.25", "Solutions for n = 2: -1", "Solutions: [row, column]",
		},
	} {
		for _, text := range texts {
			if got := statementOf(t, text).UnreadTotal > 0; got != want {
				t.Errorf("%q: got %t", text, got)
			}
		}
	}
}

func TestRemarks(t *testing.T) {
	for text, holds := range map[string]func(Statement) bool{
		"Enter n: \n":                        func(s Statement) bool { return s.Blank },
		"hello\nNo solution exists":          func(s Statement) bool { return s.None == 2 && s.Denial == 2 },
		"[]":                                 func(s Statement) bool { return s.None == 1 && s.Denial == 0 && s.Empty },
		"No more solutions":                  func(s Statement) bool { return s.None == 0 },
		"A solution was found":               func(s Statement) bool { return s.Success == 1 },
		"Traceback (most recent call last):": func(s Statement) bool { return s.Crash && s.Doubt != "" },
		"n = 8":                              func(s Statement) bool { return s.NamesN && !s.OtherSizes },
		"n = 6":                              func(s Statement) bool { return !s.NamesN && s.OtherSizes },
		"Ran out of squares.":                func(s Statement) bool { return s.Marks == 0 },
		"b/d/f/h/c/a/g/e":                    func(s Statement) bool { return s.Marks == 8 },
	} {
		if said := statementOf(t, text); !holds(said) {
			t.Errorf("%q: got %+v", text, said)
		}
	}
}
