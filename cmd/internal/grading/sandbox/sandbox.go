// Package sandbox confines a process that runs or compiles somebody else's code. The process can
// read the system and what it is given, and can write only its scratch folder. It has no network
// and none of the user's environment, and it is capped together with all that it starts.
//
// On Linux and macOS, the executable that imports this package starts itself as a launcher, which
// takes on the restrictions and then becomes the program. Windows has only the caps.
// On Linux, a supervisor in this process decides the calls that the kernel cannot. On every system but
// Windows, a keeper process cleans up if this one is killed.
package sandbox

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A Level says how much of the confinement held when it was tested.
type Level string

// The levels, as reports spell them.
const (
	Full    Level = "full"
	Partial Level = "partial" // other files can be neither read nor written, but a lesser guard is missing
	None    Level = "none"    // a program can reach the user's files
)

// Limits are the caps on a process together with all that it starts. The zero value is no caps.
type Limits struct {
	Memory    int64 // resident, in bytes
	Processes int
	Files     int64 // the bytes in its scratch folder
}

// defaultLimits leave room for a process on each processor.
var defaultLimits = Limits{Memory: 2 << 30, Processes: 256 + runtime.NumCPU(), Files: 1 << 30}

// A Sandbox starts processes. It may be used by several goroutines.
type Sandbox struct {
	Level  Level
	Off    bool // the user asked for no confinement
	Limits Limits
	Err    error // why the test could not be set up, so that the level says nothing of the system
	Broken error // why the launcher did not start, on a system that should have one

	gaps     []string // what a program can do that it should not
	launches bool     // the launcher works here
	landlock int      // the latest version of Landlock to use, which tests lower
}

// latestLandlock is the first version that has all the guards used here.
const latestLandlock = 6

var tested = sync.OnceValue(func() Sandbox { return test(latestLandlock) })

// Open returns the strongest sandbox that this system has, or none if off is set.
// A system that cannot confine keeps its caps even then, since its users have no other way to grade a class.
func Open(off bool) *Sandbox {
	s := tested()
	switch {
	case !off:
		return &s
	case s.Level == None:
		return &Sandbox{Level: None, Off: true, Limits: s.Limits, Err: s.Err}
	}
	return &Sandbox{Level: None, Off: true}
}

// String gives the line that states the level in a report.
func (s *Sandbox) String() string {
	line := "sandbox: " + string(s.Level)
	switch {
	case s.Off:
		return line + " (it was turned off, so programs run with your rights)"
	case s.Broken != nil:
		return line + " (it did not start, so programs run with your rights: " + s.Broken.Error() + ")"
	case s.Level == None:
		return line + " (this system cannot confine programs, so they run with your rights)"
	case s.Level == Partial:
		return line + " (on this system a program can " + strings.Join(s.gaps, ", and ") + ")"
	}
	return line
}

// Access is what one process is given. Its paths are absolute.
type Access struct {
	Scratch string   // the folder that it may write
	Dir     string   // the folder that it runs in, if that is not Scratch
	Read    []string // files and folders besides the system's, which need not exist
	Write   []string // the same, besides Scratch
	Path    []string // the folders that its PATH has before the system's
	Env     []string

	// Traced shows the sandbox every file that the process opens, and its use of the network,
	// so that [Group.Refused] knows more. It slows each of those calls, and allows nothing more.
	Traced bool
}

// CanTrace reports whether [Access.Traced] has an effect.
func (s *Sandbox) CanTrace() bool { return runtime.GOOS == "linux" && s.Level != None }

func (s *Sandbox) environment(a Access) []string {
	temporary := []string{"TMPDIR=" + a.Scratch, "TMP=" + a.Scratch, "TEMP=" + a.Scratch}
	if s.Off {
		return slices.Concat(os.Environ(), temporary, a.Env)
	}
	path := strings.Join(slices.Concat(a.Path, systemPath()), string(os.PathListSeparator))
	return slices.Concat([]string{"PATH=" + path}, systemEnvironment(a.Scratch), temporary, a.Env)
}
