package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// Under each limit, a count gives its total, or runs out of time, or is refused in words.
func TestCountUnderAnAddressLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, needs far more addresses")
	}
	t.Parallel()
	totals := 0
	for kilobytes := 1_300_000; kilobytes <= 2_200_000; kilobytes += 100_000 {
		for _, args := range []string{"17 --threads 16", "20 --timeout 50ms", "30", "32"} {
			command := strings.Fields("queens count " + args)
			cmd := underLimit(t, fmt.Sprint("-v ", kilobytes), command...)
			cmd.Env = append(os.Environ(), "GOMAXPROCS=16")
			out, _ := cmd.CombinedOutput()
			switch text := string(out); {
			case strings.HasSuffix(text, "95815104\n"):
				totals++
			case isInWords(text), diedAsTheRuntimeStarted(text):
			default:
				t.Errorf("%v under %d kB: %v\n%.500s", command, kilobytes, cmd.ProcessState, text)
			}
		}
	}
	if totals == 0 {
		t.Error("no count was finished")
	}
}

// These searches follow no plan, and need more than the lower limits leave.
func TestSearchUnderAnAddressLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, needs far more addresses")
	}
	t.Parallel()
	for _, kilobytes := range []int{1_390_000, 1_450_000, 1_600_000} {
		for _, args := range []string{
			"solve 10000000 --any",
			"solve 18 --threads 4096 --format columns --timeout 500ms",
			"count 22 --solver tightest --threads 4096 --timeout 500ms",
		} {
			var stderr strings.Builder
			cmd := underLimit(t, fmt.Sprint("-v ", kilobytes), strings.Fields("queens "+args)...)
			cmd.Stderr = &stderr
			err := cmd.Run()
			if text := stderr.String(); err != nil && !isInWords(text) && !diedAsTheRuntimeStarted(text) {
				t.Errorf("%s under %d kB: %v\n%.500s", args, kilobytes, err, text)
			}
		}
	}
}

func isInWords(output string) bool {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "queens: ") {
			return false
		}
	}
	return output != ""
}

// diedAsTheRuntimeStarted reports whether a trace ends before the program's own code has run.
func diedAsTheRuntimeStarted(trace string) bool {
	return strings.Contains(trace, "runtime") && !strings.Contains(trace, "main.main")
}
