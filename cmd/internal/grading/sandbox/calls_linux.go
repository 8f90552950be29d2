package sandbox

import (
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// allowedCalls act on the process itself, or on files, which Landlock guards. A list of what is
// allowed also keeps out what later kernels add, and the calls of another instruction set.
const allowedCalls = `
	read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek _llseek sendfile sendfile64 splice copy_file_range
	open openat openat2 creat close close_range dup dup2 dup3 fcntl fcntl64 ioctl flock fsync fdatasync ftruncate ftruncate64 fadvise64
	stat lstat fstat stat64 lstat64 fstat64 newfstatat fstatat fstatat64 statx statfs fstatfs statfs64 fstatfs64 access faccessat faccessat2
	getdents getdents64 getcwd chdir fchdir readlink readlinkat umask
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
	pipe pipe2 sendto sendmsg recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt
	poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 eventfd eventfd2 signalfd4 timerfd_create timerfd_settime
	epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	brk mmap mmap2 munmap mremap mprotect madvise msync mincore membarrier mbind get_mempolicy pkey_alloc pkey_free pkey_mprotect
	fork vfork execve execveat exit exit_group wait4 waitid waitpid tkill tgkill restart_syscall
	futex futex_time64 set_robust_list set_tid_address set_thread_area rseq arch_prctl prctl
	rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause alarm
	time times gettimeofday clock_gettime clock_gettime64 clock_getres nanosleep clock_nanosleep clock_nanosleep_time64
	getitimer setitimer timer_create timer_settime timer_gettime timer_delete
	getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getresuid getresgid getgroups capget
	uname sysinfo getcpu getrandom getrusage getrlimit ugetrlimit setrlimit getpriority
	sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max`

// refusedCalls fail with an error that shows the cause. Any other call seems to be missing from the
// kernel, and libraries then use an older one.
const refusedCalls = `
	setsid setpgid ptrace truncate truncate64 chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes utimensat`

func restrictCalls() error {
	processor, err := arch.GetInfo("")
	if err != nil || !seccomp.Supported() {
		return nil
	}
	here := func(names string) []string {
		return slices.DeleteFunc(strings.Fields(names), func(name string) bool {
			_, known := processor.SyscallNames[name]
			return !known
		})
	}
	only := func(name string, argument uint32, test seccomp.Operation, value uint64) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: name, Conditions: seccomp.ArgumentConditions{{Argument: argument, Operation: test, Value: value}}}
	}
	return seccomp.LoadFilter(seccomp.Filter{
		// Without this flag, kernels before 5.16 slow a filtered program down, as a guard against speculation.
		Flag: unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
		Policy: seccomp.Policy{
			DefaultAction: seccomp.ActionTrace, // with no tracer, that is ENOSYS
			Syscalls: []seccomp.SyscallGroup{
				{Action: seccomp.ActionAllow, Names: here(allowedCalls)},
				{Action: seccomp.ActionErrno, Names: here(refusedCalls)},
				{Action: seccomp.ActionErrno | seccomp.Action(unix.ENETDOWN), Names: here("socket socketcall")},
				{Action: seccomp.ActionErrno | seccomp.Action(unix.EOPNOTSUPP), Names: here("fallocate")}, // it can take room that no size shows
				// The order matters. After a test has failed, the library takes the argument for the number of the
				// call. No argument that the kernel accepts and one of these refuses is the number of a later one.
				{Action: seccomp.ActionAllow, NamesWithCondtions: []seccomp.NameWithConditions{
					only("kill", 0, seccomp.BitsNotSet, 1<<31),                 // not all processes, which Landlock stops only from version 6
					only("clone", 0, seccomp.BitsNotSet, unix.CLONE_NEWUSER),   // no new capabilities
					only("socketpair", 1, seccomp.BitsNotSet, unix.SOCK_DGRAM), // a datagram can be sent to any socket
					only("prlimit64", 0, seccomp.Equal, 0),                     // its own limits
				}},
			},
		},
	})
}
