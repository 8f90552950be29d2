package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	locale     = "C.UTF-8"
	maxrssUnit = 1 << 10
)

// systemFiles leaves out the rest of /proc, which shows other processes, the rest of /etc,
// which holds keys, and folders such as /usr/src and /opt, where people keep their own work.
var systemFiles = sync.OnceValue(func() (paths []string) {
	for _, pattern := range []string{
		"/bin", "/lib*", "/usr/bin", "/usr/include", "/usr/lib*", "/usr/share", "/usr/*-linux-*",
		"/usr/local/bin", "/usr/local/include", "/usr/local/lib*", "/nix/store", "/gnu/store",
		"/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/passwd", "/etc/os-release", "/etc/debian_version",
		"/etc/java*", "/etc/crypto-policies", "/etc/python*", "/etc/clang", "/etc/fonts", "/etc/matplotlibrc",
		"/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
		"/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage", "/sys/fs/cgroup",
	} {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range matches {
			paths = append(paths, resolved(path))
		}
	}
	slices.Sort(paths)
	// The launcher follows these links, and the program keeps its number. Runtimes size their pools by them.
	return append(slices.Compact(paths), "/proc/self/cgroup", "/proc/self/mountinfo", "/proc/self/maps", "/proc/self/stat", "/proc/self/statm", "/proc/self/status")
})

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// launcher names this executable in a way that holds even after an upgrade has replaced it.
func (l launch) launcher() ([]string, error) {
	return append([]string{"/proc/self/exe"}, l.args()...), nil
}

// restrict confines the calling thread with what the kernel has. The test of the guards shows what it lacks.
func (l launch) restrict() error {
	// The watch is the cap on memory. This bound holds while the watch is held up, and is loose
	// because runtimes map much that they never touch.
	const untouched = 2 << 30
	if err := lowerLimit(unix.RLIMIT_DATA, l.limits.Memory+untouched); err != nil {
		return err
	}
	// A file that the user's shell left open is not for the program. Any kernel with Landlock has this call.
	_ = unix.CloseRange(reportFD, ^uint(0), unix.CLOSE_RANGE_CLOEXEC)
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	if err := l.restrictFiles(); err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	var none [2]unix.CapUserData // root would otherwise be able to raise its limits again
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return fmt.Errorf("capset: %w", err)
	}
	return restrictCalls()
}

func (l launch) restrictFiles() error {
	version, err := llsyscall.LandlockGetABIVersion()
	if version = min(version, l.landlock); err != nil || version < 1 {
		return nil
	}
	var rules []landlock.Rule
	for i, path := range slices.Concat(l.read, l.write) {
		info, err := os.Stat(path)
		if errors.Is(err, os.ErrNotExist) || errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
			continue
		} else if err != nil {
			return err
		}
		rules = append(rules, rule(path, info.IsDir(), i >= len(l.read), version))
	}
	config := []landlock.Config{1: landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6}[version]
	ruleset, flags, err := config.BestEffort().NewRulesetFD(rules...)
	if err != nil || ruleset < 0 {
		return err
	}
	return errors.Join(llsyscall.LandlockRestrictSelf(ruleset, flags), unix.Close(ruleset))
}

func rule(path string, folder, write bool, version int) landlock.Rule {
	switch {
	case !folder && !write:
		return landlock.ROFiles(path)
	case !folder:
		return landlock.RWFiles(path)
	case !write:
		return landlock.RODirs(path)
	case version == 1: // it cannot allow a move between folders, and asking would lift every rule
		return landlock.RWDirs(path)
	}
	return landlock.RWDirs(path).WithRefer()
}
