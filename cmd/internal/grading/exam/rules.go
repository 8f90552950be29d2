package exam

import (
	"github.com/queens/queens/cmd/internal/grading/judge"
)

// A rule answers one or two of the questions on the way to a verdict, and leaves the others nil.
// It only reads the facts. Where several rules have an answer, that of the first in the list holds.
type rule struct {
	name, says string

	// The questions, in the order in which they are asked.
	fixed   func(*facts) fixedness                         // does it solve the same sizes, whatever it is given?
	numbers func(*facts) judge.Meanings                    // what are the numbers beside its answers?
	task    func(*facts) judge.Expect                      // what is it held to? Empty leaves that open.
	result  func(*facts, Observation) (judge.Result, bool) // how did one run fare? By default, its text tells.
	fits    func([]judge.Result, hint) bool                // may a hint be given?
	scores  func(tasks []judge.Expect) bool                // can programs with these tasks have scores?
}

var rules = []rule{{
	name: "stated",
	says: "What the user states comes first.",
	task: func(f *facts) judge.Expect { return f.stated.Task },
}, {
	name: "function",
	says: "A function is the entry if it takes n alone and returns its answer, unless its file is a program " +
		"that takes n by itself. It owes what its signature or its name promises.",
	task: promisedTask,
}, {
	name: "fixed size",
	says: "n is fixed if at least three runs answer, all with boards of the same sizes or with the same count. " +
		"A run with no argument and no input then tells whether the program takes n and ignores it.",
	fixed:  findFixed,
	result: resultIfFixed,
}, {
	name:   "own fault",
	says:   "A run that fails because a guard stopped it, or because it has no terminal, is no fault of the program.",
	result: resultIfHindered,
}, {
	name: "failed run",
	says: "A run that failed says nothing about another. A time-out or a crash is the result at its own size, " +
		"and never makes another size wrong.",
	result: resultIfFailed,
}, {
	name: "shown task",
	says: "The runs show the task: every board, one board, the last of some candidates, a few samples " +
		"under the true total, or a count. A right total never turns invalid boards into a count.",
	task:   shownTask,
	result: resultIfTaskIsUnclear,
}, {
	name: "followed number",
	says: "A number beside the boards is a total if it follows the count across the sizes, " +
		"and is set aside if it plainly does not.",
	numbers: followNumbers,
}, {
	name: "no answer",
	says: "A program that has no answer at one size, and has one at a larger size, has found no solution. " +
		"A program that prints every size up to n may start at 4.",
	result: resultIfSilent,
}, {
	name:   "odd ending",
	says:   "An answer, right or wrong, outranks a stray exit code and a request for more input.",
	result: resultIfEndedOddly,
}, {
	name: "fitting hint",
	says: "A hint must fit every size that ran.",
	fits: fitsEverySize,
}, {
	name:   "one task",
	says:   "A score is for one task. Programs that were held to different tasks have none.",
	scores: areOneTask,
}}
