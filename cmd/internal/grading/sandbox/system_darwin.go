package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	locale     = "en_US.UTF-8"
	maxrssUnit = 1
)

// systemFolders have Apple's compilers and Homebrew's packages. They name the parts of /System,
// because /System/Volumes/Data is another way to the user's files.
const systemFolders = `
	/bin /usr/bin /usr/lib /usr/libexec /usr/share
	/System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple /Library/Frameworks
	/Library/Developer/CommandLineTools /Library/Preferences/com.apple.dt.Xcode.plist
	/var/db/xcode_select_link /var/select
	/usr/local/bin /usr/local/include /usr/local/lib /usr/local/Cellar /usr/local/opt
	/opt/homebrew/bin /opt/homebrew/include /opt/homebrew/lib /opt/homebrew/Cellar /opt/homebrew/opt
	/opt/local/lib /nix/store /var/db/dyld /var/db/timezone /etc/localtime
	/dev/zero /dev/random /dev/urandom /dev/fd`

func systemFiles() []string {
	xcode, _ := filepath.Glob("/Applications/Xcode*.app") // the pattern is well formed
	return append(xcode, strings.Fields(systemFolders)...)
}

// profile is all but the rules for paths. The loader reads the root folder itself, and
// libraries ask the directory service for the user's name and temporary folder. Compilers need posix_spawn,
// with which a child can leave the group, so setpgid stays allowed and the level shows that gap.
const profile = `(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata sysctl-read)
(deny process-info*)
(allow signal process-info* (target same-sandbox))
(allow ipc-posix-sem)
(deny syscall-unix (syscall-number SYS_setsid))
(allow file-read* (literal "/"))
(allow file-write-data (subpath "/dev/fd"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.bsd.dirhelper"))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
`

// launcher has sandbox-exec start the launcher, so that the launcher's costs include those of
// sandbox-exec. Paths are parameters of the profile, and so are never read as part of it.
func (l launch) launcher() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var rules strings.Builder
	args := []string{"/usr/bin/sandbox-exec"}
	for i, path := range slices.Concat(l.write, l.read, []string{self}) {
		operations := "file-read* file-map-executable"
		if i < len(l.write) {
			operations += " file-write*"
		}
		fmt.Fprintf(&rules, "(allow %s (subpath (param \"P%d\")))\n", operations, i)
		args = append(args, "-D", fmt.Sprintf("P%d=%s", i, resolved(path)))
	}
	return slices.Concat(args, []string{"-p", profile + rules.String(), self}, l.args()), nil
}

// restrict has nothing to add to sandbox-exec.
func (launch) restrict() error { return nil }

// taskInfo is struct proc_taskinfo of <sys/proc_info.h>.
type taskInfo struct {
	_        uint64
	resident uint64
	_        [4]uint64
	_        [9]int32
	threads  int32
	_        [2]int32
}

func usageOf(leader int, _ Limits) (u usage) {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", leader) // the group may be empty by now
	for _, process := range processes {
		task := taskOf(process.Proc.P_pid)
		u.processes++
		u.memory += int64(task.resident)
		u.threads += int(task.threads)
	}
	return u
}

// taskOf returns the zero value for a process that has ended.
func taskOf(pid int32) (task taskInfo) {
	const callPIDInfo, flavorTaskInfo = 2, 4 // as proc_pidinfo passes them for PROC_PIDTASKINFO
	_, _, _ = syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(pid), flavorTaskInfo, 0,
		uintptr(unsafe.Pointer(&task)), unsafe.Sizeof(task))
	return task
}
