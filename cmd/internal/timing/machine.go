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
	NEON       bool   `json:"neon,omitempty"`
	Go         string `json:"go"`
}

func thisMachine() Machine {
	return Machine{
		OS:         runtime.GOOS,
		Arch:       runtime.GOARCH,
		CPU:        cpuModel(),
		Processors: runtime.NumCPU(),
		AVX2:       cpu.X86.HasAVX2,
		AVX512:     cpu.X86.HasAVX512BW,
		NEON:       cpu.ARM64.HasASIMD,
		Go:         runtime.Version(),
	}
}

func (m Machine) String() string {
	text := fmt.Sprintf("%s/%s, %s", m.OS, m.Arch, m.Go)
	switch {
	case m.AVX512:
		text = "AVX-512, " + text
	case m.AVX2:
		text = "AVX2, " + text
	case m.NEON:
		text = "NEON, " + text
	}
	if m.CPU != "" {
		text = m.CPU + ", " + text
	}
	return text
}
