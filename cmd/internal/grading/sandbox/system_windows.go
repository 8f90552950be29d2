package sandbox

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// test has nothing to try: a job object caps and ends processes, but confines nothing.
func test(int) Sandbox { return Sandbox{Level: None, Limits: defaultLimits} }

func systemPath() []string {
	return []string{filepath.Join(os.Getenv("SystemRoot"), "System32"), os.Getenv("SystemRoot")}
}

// systemEnvironment keeps what programs need to start, and what Rust needs to find Microsoft's linker.
func systemEnvironment(scratch string) []string {
	env := []string{"USERPROFILE=" + scratch, "HOME=" + scratch, "APPDATA=" + scratch, "LOCALAPPDATA=" + scratch}
	const kept = "SystemRoot SystemDrive ComSpec PATHEXT ProgramData ProgramFiles ProgramFiles(x86)"
	for name := range strings.FieldsSeq(kept) {
		env = append(env, name+"="+os.Getenv(name))
	}
	return env
}

// members is a job object, which a process cannot leave, and which its children join.
type members struct{ job windows.Handle }

func (m members) kill() { _ = windows.TerminateJobObject(m.job, 1) } // it may be empty by now

func (members) waiting() bool { return false }

// release waits a little for the processes to end, since Windows cannot remove a folder that is in use.
// It returns the peak of their memory.
func (m members) release() (last usage, refused string) {
	for tries := 100; tries > 0 && m.usage(Limits{}).processes > 0; tries-- {
		time.Sleep(10 * time.Millisecond)
	}
	defer func() { _ = windows.CloseHandle(m.job) }()
	return usage{memory: m.usage(Limits{}).memory}, ""
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type accounting struct {
	_      [4]int64
	_      [2]uint32
	active uint32
	_      uint32
}

// usage counts committed memory, as a job does. If a query fails, the job's own limits still hold.
func (m members) usage(Limits) usage {
	counts := query[accounting](m.job, windows.JobObjectBasicAccountingInformation)
	info := query[windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](m.job, windows.JobObjectExtendedLimitInformation)
	return usage{memory: int64(info.PeakJobMemoryUsed), processes: int(counts.active)}
}

// query returns one class of information about a job, or the zero value.
func query[T accounting | windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](job windows.Handle, class int32) *T {
	var pinner runtime.Pinner // the call takes an address as a number
	defer pinner.Unpin()
	info := new(T)
	pinner.Pin(info)
	_ = windows.QueryInformationJobObject(job, class, uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info)), nil)
	return info
}

// start holds the process until it is in the job, or a child of its could start outside.
func (s *Sandbox) start(cmd *exec.Cmd, _ Access) (members, StartUp, error) {
	began := time.Now()
	m, err := newJob(s.Limits)
	if err != nil {
		return m, StartUp{}, fmt.Errorf("job object: %w", err)
	}
	cost := time.Since(began)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED}
	if err := cmd.Start(); err != nil {
		m.release()
		return m, StartUp{}, err
	}
	began = time.Now()
	thread, err := m.admit(uint32(cmd.Process.Pid))
	cost += time.Since(began)
	if err == nil {
		_, err = windows.ResumeThread(thread)
		_ = windows.CloseHandle(thread)
	}
	if err != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait() // it has not run
		m.release()
		return m, StartUp{}, fmt.Errorf("job object: %w", err)
	}
	return m, StartUp{Wall: cost}, nil
}

// newJob sets the job's own limits a quarter above the caps. The watch then sees a cap passed, and
// can name it, where the job would only make an allocation fail.
func newJob(limits Limits) (members, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return members{}, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	info := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	pinner.Pin(info)
	basic := &info.BasicLimitInformation
	basic.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if limits != (Limits{}) {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
		basic.ActiveProcessLimit = uint32(limits.Processes + limits.Processes/4 + 1)
		info.JobMemoryLimit = uintptr(min(uint64(limits.Memory+limits.Memory/4), math.MaxUint))
	}
	address, size := uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info))
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, address, size)
	if err != nil {
		return members{}, errors.Join(err, windows.CloseHandle(job))
	}
	return members{job}, nil
}

// admit puts a suspended process into the job, and opens its thread, whose handle os/exec does not keep.
func (m members) admit(pid uint32) (thread windows.Handle, err error) {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, pid)
	if err != nil {
		return 0, err
	}
	if err := errors.Join(windows.AssignProcessToJobObject(m.job, process), windows.CloseHandle(process)); err != nil {
		return 0, err
	}
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _ = windows.CloseHandle(threads) }()
	for next := windows.Thread32First; ; next = windows.Thread32Next {
		entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))} // a call may lower it
		if err := next(threads, &entry); err != nil {
			return 0, err
		}
		if entry.OwnerProcessID == pid {
			return windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
		}
	}
}
