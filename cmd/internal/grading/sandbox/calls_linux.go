package sandbox

import (
	"errors"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// allowedCalls act on the process itself, or on files, which Landlock guards.
// They lack openat2, whose flags a filter cannot see.
const allowedCalls = `
	read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek _llseek
	sendfile sendfile64 splice copy_file_range
	open openat creat close close_range dup dup2 dup3 fcntl fcntl64 flock
	fsync fdatasync ftruncate ftruncate64 fadvise64
	stat lstat fstat stat64 lstat64 fstat64 newfstatat fstatat fstatat64 statx
	statfs fstatfs statfs64 fstatfs64 access faccessat faccessat2
	getdents getdents64 getcwd chdir fchdir readlink readlinkat umask
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
	pipe pipe2 sendto sendmsg recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt
	poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64
	eventfd eventfd2 signalfd4 timerfd_create timerfd_settime
	epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	brk mmap mmap2 munmap mremap mprotect madvise msync mincore membarrier mbind get_mempolicy
	pkey_alloc pkey_free pkey_mprotect
	fork vfork execve execveat exit exit_group wait4 waitid waitpid tkill tgkill restart_syscall
	futex futex_time64 set_robust_list set_tid_address set_thread_area rseq arch_prctl prctl
	rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
	sigaltstack pause alarm
	time times gettimeofday clock_gettime clock_gettime64 clock_getres
	nanosleep clock_nanosleep clock_nanosleep_time64
	getitimer setitimer timer_create timer_settime timer_gettime timer_delete
	getpid getppid gettid getpgrp getpgid getsid getgroups capget
	getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getresuid getresgid
	uname sysinfo getcpu getrandom getrusage getrlimit ugetrlimit setrlimit getpriority
	sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler
	sched_get_priority_min sched_get_priority_max`

// refusedCalls fail with an error that shows the cause.
const refusedCalls = `
	setsid setpgid ptrace truncate truncate64 chmod fchmod fchmodat fchmodat2
	chown fchown lchown fchownat utime utimes utimensat`

const attributeCalls = `
	getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
	setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr`

// openFlags gives the place of the flags among the arguments of each call that opens a file.
var openFlags = []struct {
	call     string
	argument uint32
}{{"open", 1}, {"openat", 2}}

// openRules refuse the two ways to change a file for which Landlock asks no right to write.
func openRules() (rules []callRule) {
	for _, open := range openFlags {
		// Access mode 3 is neither reading nor writing, so it needs no right at all.
		neither := hasBits(open.argument, unix.O_ACCMODE)
		// Landlock has a right to truncate only from ABI 3.
		readOnly, truncates := lacksBits(open.argument, unix.O_ACCMODE), hasBits(open.argument, unix.O_TRUNC)
		rules = append(rules,
			on(open.call, failWith(unix.EACCES), neither),
			on(open.call, failWith(unix.EACCES), readOnly, truncates))
	}
	return rules
}

// ioctlRules allow the requests that runtimes make, which change nothing but the descriptor itself.
// Others could change the attributes of a file that is open for reading, or a terminal.
func ioctlRules() (rules []callRule) {
	const fionbio, fionclex, fioclex = 0x5421, 0x5450, 0x5451 // which package unix lacks
	for _, request := range []uint32{unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCINQ, fionbio, fionclex, fioclex} {
		rules = append(rules, on("ioctl", allow, equals(1, request)))
	}
	return append(rules, on("ioctl", failWith(unix.ENOTTY)))
}

// supervisedRules pass to the supervisor what it decides. They come before the plain rules for the same calls.
func supervisedRules(landlock int, traced bool) []callRule {
	own := uint32(unix.Getpid())
	const socketType = 0xf // the bits that are not flags
	rules := []callRule{
		on("kill sched_setaffinity", allow, equals(0, 0)),
		on("kill tkill tgkill sched_setaffinity", allow, equals(0, own)),
		on("kill", allow, equals(0, -own)),
		on("kill tkill tgkill sched_setaffinity", ask),

		on("socket", allow, equals(0, unix.AF_UNIX), condition{1, socketType, unix.SOCK_STREAM}),
		on("listen accept accept4", allow),
		on("bind connect", ask),

		on("link chmod fchmod fchmodat truncate unlink", ask),
		on("utimensat", ask, equals(3, 0)),
		on("linkat", ask, equals(4, 0)),
		on("unlinkat", ask, equals(2, 0)),
	}
	if landlock == 1 { // it refuses every move between folders, even within the scratch folder
		rules = append(rules, on("rename renameat", ask), on("renameat2", ask, equals(4, 0)))
	}
	if traced {
		rules = append(rules,
			on("open openat shmget semget msgget", ask),
			on("socket", ask, equals(0, unix.AF_INET)),
			on("socket", ask, equals(0, unix.AF_INET6)))
	}
	// These are the flags of tmpfile and of shared memory. Any other open stays as quick as with no supervisor.
	for _, open := range openFlags {
		for _, flag := range []uint32{unix.O_TMPFILE, unix.O_EXCL} {
			rules = append(rules, on(open.call, ask, hasBits(open.argument, flag)))
		}
		mayBeShared := condition{open.argument, unix.O_NOFOLLOW | unix.O_DIRECTORY, unix.O_NOFOLLOW}
		rules = append(rules, on(open.call, ask, mayBeShared))
	}
	return rules
}

func plainRules() []callRule {
	const negative = 1 << 31
	return append(ioctlRules(),
		// The owner of a descriptor gets signals from it.
		on("fcntl fcntl64", allow, equals(1, unix.F_SETOWN), equals(2, uint32(unix.Getpid()))),
		on("fcntl fcntl64", failWith(unix.EPERM), equals(1, unix.F_SETOWN)),
		on("fcntl fcntl64", failWith(unix.EPERM), equals(1, unix.F_SETOWN_EX)),
		on(allowedCalls, allow),
		on(refusedCalls, failWith(unix.EPERM)),
		on("socket socketcall", failWith(unix.ENETDOWN)),
		on("fallocate", failWith(unix.EOPNOTSUPP)),             // it can take room that no size shows
		on("kill", allow, lacksBits(0, negative)),              // not all processes
		on("clone", allow, lacksBits(0, unix.CLONE_NEWUSER)),   // no new capabilities
		on("socketpair", allow, lacksBits(1, unix.SOCK_DGRAM)), // a datagram can be sent to any socket
		on("prlimit64", allow, equals(0, 0)),                   // its own limits
		on("setpriority", allow, equals(0, unix.PRIO_PROCESS), equals(1, 0)),
		// Programs that copy files accept this error, which is that of a file system with no extended attributes.
		on(attributeCalls, failWith(unix.EOPNOTSUPP)),
	)
}

// restrictCalls takes the version of Landlock that is in force.
func restrictCalls(landlock int, traced bool) error {
	processor, err := arch.GetInfo("")
	if err != nil || !seccomp.Supported() {
		return nil
	}
	if landlock >= 1 { // any kernel that has it also has all that the supervisor needs
		filter := assemble(processor, openRules(), supervisedRules(landlock, traced), plainRules())
		listener, err := installWithListener(filter)
		if err == nil {
			return sendListener(listener)
		}
		if !errors.Is(err, unix.EBUSY) { // a process can have one listener, which WSL and some containers have taken
			return err
		}
	}
	_, err = install(assemble(processor, openRules(), plainRules()), 0)
	return err
}

func installWithListener(filter []unix.SockFilter) (listener int, err error) {
	// From Linux 5.19, a signal can be kept from restarting a call that the supervisor has begun.
	const listen, uninterrupted = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	listener, err = install(filter, listen|uninterrupted)
	if errors.Is(err, unix.EINVAL) {
		return install(filter, listen)
	}
	return listener, err
}
