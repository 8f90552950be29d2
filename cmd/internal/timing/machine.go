package timing

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/cpu"
)

// A Machine is where the times were taken.
type Machine struct {
	OS         string `json:"os"`
	Arch       string `json:"arch"`
	CPU        string `json:"cpu,omitempty"` // the model, where the system tells
	Processors int    `json:"processors"`
	AVX2       bool   `json:"avx2"`
	AVX512     bool   `json:"avx512,omitempty"`
	Go         string `json:"go"`
}

func thisMachine() Machine {
	return Machine{runtime.GOOS, runtime.GOARCH, cpuModel(), runtime.NumCPU(), cpu.X86.HasAVX2, cpu.X86.HasAVX512BW, runtime.Version()}
}

func (m Machine) String() string {
	text := fmt.Sprintf("%s/%s, %s", m.OS, m.Arch, m.Go)
	if m.AVX512 {
		text = "AVX-512, " + text
	} else if m.AVX2 {
		text = "AVX2, " + text
	}
	if m.CPU != "" {
		text = m.CPU + ", " + text
	}
	return text
}
