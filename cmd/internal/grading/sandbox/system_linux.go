package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

// systemPatterns leave out the rest of /proc, which shows other processes, the rest of /etc,
// which holds keys, and folders such as /usr/src and /opt, where people keep their own work.
const systemPatterns = `
	/bin /lib* /usr/bin /usr/include /usr/lib* /usr/share /usr/*-linux-*
	/usr/local/bin /usr/local/include /usr/local/lib* /nix/store /gnu/store
	/etc/ld.so.* /etc/ld-musl-* /etc/localtime /etc/timezone /etc/passwd /etc/os-release /etc/debian_version
	/etc/java* /etc/crypto-policies /etc/python* /etc/clang /etc/fonts /etc/matplotlibrc
	/dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat
	/sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage /sys/fs/cgroup`

var systemFiles = sync.OnceValue(func() (paths []string) {
	for pattern := range strings.FieldsSeq(systemPatterns) {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range matches {
			paths = append(paths, resolved(path))
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	// Runtimes size their pools by these. The launcher follows the link, and the program keeps its number.
	for _, name := range []string{"cgroup", "mountinfo", "maps", "stat", "statm", "status"} {
		paths = append(paths, "/proc/self/"+name)
	}
	return paths
})

func endsWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// ownExecutable names this executable in a way that holds even after an upgrade has replaced it.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// start starts cmd as the launcher, and its supervisor. If the launcher did not start, there is no leader.
func (l launch) start(cmd *exec.Cmd, limits Limits) (members, error) {
	ours, launchers, err := newHandover()
	if err != nil {
		return members{}, err
	}
	defer func() { _ = ours.Close() }() // it was only read
	cmd.Path, _ = ownExecutable()
	cmd.Args, cmd.ExtraFiles = append([]string{cmd.Path}, l.args()...), append(cmd.ExtraFiles, launchers)
	err = cmd.Start()
	_ = launchers.Close() // the launcher has its own
	if err != nil {
		return members{}, err
	}
	m := members{leader: cmd.Process, untie: Tie(cmd.Process.Pid, limits)}
	m.supervisor, err = supervise(ours, cmd.Process.Pid, l)
	return m, err
}

// restrict confines the calling thread with what the kernel has. The test of the guards shows what it lacks.
//
// It sets no limit on memory. The kernel's limits count what is mapped, and runtimes map far more than they use:
// 8 MB for each thread's stack, and in OpenBLAS 136 MB for each processor. The watch is the cap.
func (l launch) restrict() error {
	// If the machine runs out of memory before the watch acts, the kernel should end the program first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	// A file that the user's shell left open is not for the program. Any kernel with Landlock has this call.
	_ = unix.CloseRange(reportFD, ^uint(0), unix.CLOSE_RANGE_CLOEXEC)
	defer closeAll(supervisorFD)
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	kernel, _ := llsyscall.LandlockGetABIVersion() // below 1 if there is no Landlock
	version := min(kernel, l.landlock)
	if err := l.restrictFiles(version); err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	var none [2]unix.CapUserData // root would otherwise be able to raise its limits again
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return fmt.Errorf("capset: %w", err)
	}
	if err := restrictCalls(version, l.traced); err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	return nil
}

// landlockVersions has the rights that each ABI can guard.
var landlockVersions = [...]landlock.Config{
	1: landlock.V1, 2: landlock.V2, 3: landlock.V3, 4: landlock.V4, 5: landlock.V5, 6: landlock.V6,
}

func (l launch) restrictFiles(version int) error {
	if version < 1 {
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
	ruleset, flags, err := landlockVersions[version].BestEffort().NewRulesetFD(rules...)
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
