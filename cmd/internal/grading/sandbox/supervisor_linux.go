package sandbox

import (
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A supervisor decides the calls of one group that the filter cannot decide by their numbers alone.
// The kernel holds each such call until the supervisor replies, as seccomp_unotify(2) describes.
//
// A program can change its memory after the supervisor has read a path there. So the supervisor never lets
// a call go on because of its path. It either leaves the call to Landlock, or acts itself, within the scratch folder.
type supervisor struct {
	listener *os.File
	leader   int
	scratch  scratchFolder
	given    []string // the paths that the program may use

	serving   sync.WaitGroup
	answering atomic.Bool
	sockets   map[string]string // for each name that getsockname gives, the socket's path in the scratch folder
	refused   string            // the last refusal that could explain a failure
}

// supervisorFD is the socket over which a launcher hands over the listener of its filter.
const supervisorFD = reportFD + 1

// newHandover returns the two ends of that socket.
func newHandover() (ours, launchers *os.File, err error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(ends[0]), "handover"), os.NewFile(uintptr(ends[1]), "handover"), nil
}

// sendListener makes the call itself. On 386, package unix would use socketcall, which the filter refuses.
func sendListener(listener int) error {
	defer closeAll(listener)
	rights := unix.UnixRights(listener)
	data := unix.Iovec{Base: new(byte), Len: 1}
	message := unix.Msghdr{Iov: &data, Iovlen: 1, Control: &rights[0]}
	message.SetControllen(len(rights))
	if _, _, err := unix.Syscall(unix.SYS_SENDMSG, supervisorFD, uintptr(unsafe.Pointer(&message)), 0); err != 0 {
		return err
	}
	return nil
}

// receiveListener returns nil if the launcher sent none.
func receiveListener(handover *os.File) (*os.File, error) {
	control := make([]byte, unix.CmsgSpace(4))
	_, size, _, _, err := unix.Recvmsg(int(handover.Fd()), make([]byte, 1), control, unix.MSG_CMSG_CLOEXEC)
	if errors.Is(err, unix.EINTR) {
		return receiveListener(handover)
	}
	if err != nil || size == 0 {
		return nil, err
	}
	messages, err := unix.ParseSocketControlMessage(control[:size])
	if err != nil {
		return nil, err
	}
	descriptors, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	// Go waits for a file without a thread only if it does not block.
	err = unix.SetNonblock(descriptors[0], true)
	return os.NewFile(uintptr(descriptors[0]), "listener"), err
}

// supervise serves the group of a launcher that has been started. It returns nil if the launcher has no listener.
func supervise(handover *os.File, leader int, l launch) (*supervisor, error) {
	listener, err := receiveListener(handover)
	if listener == nil || err != nil {
		return nil, err
	}
	scratch, err := openScratch(l.write[0])
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	s := &supervisor{listener: listener, leader: leader, scratch: scratch, sockets: map[string]string{}}
	s.given = slices.Concat(l.read, l.write, []string{scratch.path})
	s.serving.Go(s.serve)
	return s, nil
}

// stop returns the last refusal that could explain a failure. The group must have been killed.
func (s *supervisor) stop() (refused string) {
	if s == nil {
		return ""
	}
	_ = s.listener.Close() // nothing is written to it
	s.serving.Wait()
	s.scratch.close()
	return s.refused
}

// isBehind reports whether a call waits for a reply.
func (s *supervisor) isBehind() (behind bool) {
	if s == nil {
		return false
	}
	s.withListener(func(fd uintptr) { behind = hasRequest(fd) })
	return behind || s.answering.Load()
}

func hasRequest(listener uintptr) bool {
	state := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
	for {
		_, err := unix.Poll(state, 0)
		if !errors.Is(err, unix.EINTR) {
			return state[0].Revents&unix.POLLIN != 0
		}
	}
}

func (s *supervisor) serve() {
	listener, err := s.listener.SyscallConn()
	for err == nil {
		// To receive would block even on a file that does not, so it waits until there is a request.
		err = listener.Read(hasRequest)
		s.answering.Store(true)
		r := &request{supervisor: s}
		if _, errReceive := s.control(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&r.notice)); errReceive == nil {
			r.answer()
		}
		s.answering.Store(false)
	}
}

// withListener does nothing once the listener is closed.
func (s *supervisor) withListener(use func(fd uintptr)) {
	if raw, err := s.listener.SyscallConn(); err == nil {
		_ = raw.Control(use)
	}
}

// control makes a request of the listener. It fails if the call that it concerns is over.
func (s *supervisor) control(operation uintptr, argument unsafe.Pointer) (result int, err error) {
	err = unix.ENOENT
	s.withListener(func(fd uintptr) {
		value, errno := uintptr(0), unix.EINTR
		for errno == unix.EINTR {
			value, _, errno = syscall.Syscall(unix.SYS_IOCTL, fd, operation, uintptr(argument))
		}
		result, err = int(value), nil
		if errno != 0 {
			err = errno
		}
	})
	return result, err
}
