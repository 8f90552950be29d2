package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

func (m members) usage(limits Limits) (u usage) {
	var processes []string // the folder of a living thread of each
	for _, name := range names("/proc") {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if group, err := syscall.Getpgid(pid); err != nil || group != m.leader.Pid {
			continue
		}
		u.processes++
		// The first thread shows no memory once it has ended, though the others go on.
		if threads := names("/proc/" + name + "/task"); len(threads) > 0 {
			u.threads += len(threads)
			processes = append(processes, "/proc/"+name+"/task/"+threads[len(threads)-1])
		}
	}
	if u.processes > limits.Processes {
		return u
	}
	resident := make([]int64, len(processes))
	for i, process := range processes {
		resident[i], _ = kilobytes(process+"/status", "VmRSS:")
		u.memory += resident[i]
		u.files += deletedFiles(process)
	}
	if u.memory <= limits.Memory {
		return u
	}
	// A page that forked processes share must count once. That figure is too slow to read every time.
	for i, process := range processes {
		if share, ok := kilobytes(process+"/smaps_rollup", "Pss:"); ok {
			u.memory += share - resident[i]
		}
	}
	return u
}

// deletedFiles adds up the files that a process holds open, though they are in no folder.
func deletedFiles(process string) (size int64) {
	for _, fd := range names(process + "/fd") {
		var file syscall.Stat_t
		if syscall.Stat(process+"/fd/"+fd, &file) == nil && file.Nlink == 0 {
			size += file.Size
		}
	}
	return size
}

// names lists a folder of /proc, which is empty once its process has ended.
func names(dir string) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }() // it was only read
	all, _ := folder.Readdirnames(0)
	return all
}

// kilobytes returns, in bytes, the figure that follows a label in a file of /proc.
func kilobytes(path, label string) (bytes int64, ok bool) {
	text, _ := os.ReadFile(path) // an empty text has no figure
	_, rest, _ := strings.Cut(string(text), "\n"+label)
	_, err := fmt.Sscan(rest, &bytes)
	return bytes << 10, err == nil
}
