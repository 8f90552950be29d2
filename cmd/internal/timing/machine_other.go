//go:build !darwin

package timing

import (
	"os"
	"strings"
)

func cpuModel() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Linux has this
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return os.Getenv("PROCESSOR_IDENTIFIER") // and Windows this
}
