package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// processesOf returns the folders in /proc of the group that has the given leader.
func processesOf(leader int) (folders []string) {
	for _, name := range names("/proc") {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if group, err := syscall.Getpgid(pid); err == nil && group == leader {
			folders = append(folders, "/proc/"+name)
		}
	}
	return folders
}

func usageOf(leader int, limits Limits) (u usage) {
	var living []string // the folder of one thread of each process
	for _, process := range processesOf(leader) {
		u.processes++
		// The first thread shows no memory once it has ended, though the others go on.
		if threads := names(process + "/task"); len(threads) > 0 {
			u.threads += len(threads)
			living = append(living, process+"/task/"+threads[len(threads)-1])
		}
	}
	if u.processes <= limits.Processes {
		u.memory, u.files = residentMemory(living, limits.Memory), deletedFiles(living)
	}
	return u
}

// residentMemory is exact only above limit. Below that, a page counts for each process that shares it.
func residentMemory(processes []string, limit int64) (total int64) {
	resident := make([]int64, len(processes))
	for i, process := range processes {
		resident[i], _ = kilobytes(process+"/status", "VmRSS:")
		total += resident[i]
	}
	if total <= limit {
		return total
	}
	// This figure is too slow to read every time.
	for i, process := range processes {
		if share, ok := kilobytes(process+"/smaps_rollup", "Pss:"); ok {
			total += share - resident[i]
		}
	}
	return total
}

// deletedFiles adds up the files that processes hold open, though they are in no folder.
func deletedFiles(processes []string) (size int64) {
	counted := map[uint64]bool{}
	for _, process := range processes {
		for _, fd := range names(process + "/fd") {
			var file syscall.Stat_t
			if syscall.Stat(process+"/fd/"+fd, &file) == nil && file.Nlink == 0 && !counted[file.Ino] {
				counted[file.Ino] = true
				size += file.Size
			}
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
