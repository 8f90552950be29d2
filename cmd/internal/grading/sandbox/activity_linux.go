package sandbox

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// ActivityOf returns the activity of the process group that has the given leader.
func ActivityOf(leader int) (a Activity) {
	for _, process := range processesOf(leader) {
		a.CPU += readStat(process).cpu
		for _, thread := range names(process + "/task") {
			if readStat(process + "/task/" + thread).runnable {
				a.Runnable++
			}
		}
	}
	return a
}

// A stat is part of the file of that name, which /proc has for each process and thread.
type stat struct {
	runnable bool
	cpu      time.Duration
}

// readStat returns the zero value for what has ended.
func readStat(folder string) (s stat) {
	const (
		state, firstTime, lastTime = 0, 11, 14 // the places after the name, as in proc_pid_stat(5)
		tick                       = 10 * time.Millisecond
	)
	text, _ := os.ReadFile(folder + "/stat")
	afterName := strings.LastIndexByte(string(text), ')') + 1
	fields := strings.Fields(string(text[afterName:]))
	if len(fields) <= lastTime {
		return s
	}
	s.runnable = fields[state] == "R" || fields[state] == "D"
	for _, field := range fields[firstTime : lastTime+1] {
		ticks, _ := strconv.ParseInt(field, 10, 64) // the kernel wrote it
		s.cpu += time.Duration(ticks) * tick
	}
	return s
}
