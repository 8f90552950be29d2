package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// waysToEmpty are the calls that cut a file short without opening it for writing.
var waysToEmpty = map[string]func(path string) error{
	"mode-3":    func(path string) error { return open(path, unix.O_ACCMODE|unix.O_TRUNC) },
	"read-only": func(path string) error { return open(path, unix.O_RDONLY|unix.O_TRUNC) },
	"truncate":  func(path string) error { return unix.Truncate(path, 0) },
	"openat2": func(path string) error {
		_, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_ACCMODE | unix.O_TRUNC})
		return err
	},
}

func init() {
	acts["empty"] = func(text string) error {
		way, path, _ := strings.Cut(text, " ")
		return waysToEmpty[way](path)
	}
}

// underEachABI runs a test with the sandbox of each version of Landlock that the kernel has.
func underEachABI(t *testing.T, run func(*testing.T, *Sandbox)) {
	t.Helper()
	needLauncher(t)
	kernel, _ := llsyscall.LandlockGetABIVersion()
	for version := 1; version <= min(kernel, latestLandlock); version++ {
		t.Run(fmt.Sprint("ABI ", version), func(t *testing.T) {
			s := test(version)
			run(t, &s)
		})
	}
}

func TestFileCannotBeEmptied(t *testing.T) {
	empties := func(t *testing.T, s *Sandbox, way string, readable bool) bool {
		path := filepath.Join(t.TempDir(), "marks")
		if err := os.WriteFile(path, []byte("ada 100"), 0o600); err != nil {
			t.Fatal(err)
		}
		var read []string
		if readable {
			read = []string{path}
		}
		actReading(t, s, read, "empty "+way+" "+path)
		text, err := os.ReadFile(path)
		return err != nil || len(text) == 0
	}
	for way := range waysToEmpty {
		if !empties(t, uncapped, way, false) {
			t.Errorf("%s empties no file even without the sandbox", way)
		}
	}
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		for way := range waysToEmpty {
			if empties(t, s, way, false) || empties(t, s, way, true) {
				t.Errorf("%s empties a file, under %s", way, s)
			}
		}
	})
}
