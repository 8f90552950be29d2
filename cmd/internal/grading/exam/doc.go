// Package exam takes somebody's solver from its source to its verdict. The commands
// verify and compare both go through it, and so give the same verdicts.
//
//	build    [Candidate.Open]     a submission becomes a program or a function (open.go)
//	run      [Candidate.Examine]  each run becomes an [Observation] (examine.go, observe.go)
//	decide   [Decide]             the observations give the task, and a result for each size
//
// Decide is a pure function. It starts no process, reads no file and sees no source.
// All that it knows is in the list of rules.go.
package exam
