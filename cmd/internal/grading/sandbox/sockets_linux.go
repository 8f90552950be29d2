package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A program's processes may talk over local sockets in its scratch folder. Landlock guards neither connect
// nor abstract names, which would open the user's agents and daemons. So the supervisor makes a socket itself,
// binds or connects it, and puts it in the place of the program's.

// giveLocalSocket answers a traced program that asks for an Internet socket. Runtimes make one just to learn
// what the system has. With a local socket in its place, a program that means to use it goes on to bind or connect.
func (r *request) giveLocalSocket() {
	socket, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	r.finishOpen(socket, r.integer(1), err)
}

// familySize is the length of the field that starts every address.
const familySize = 2

// address returns the address that bind or connect is given, and its family.
func (r *request) address() (address []byte, family uint16) {
	address = r.memory(1, min(max(r.integer(2), 0), unix.SizeofSockaddrUnix))
	if len(address) < familySize {
		return nil, unix.AF_UNSPEC
	}
	return address, binary.NativeEndian.Uint16(address)
}

// socketPath returns the path in that address. It is empty for an abstract name, and for the network.
func (r *request) socketPath() string {
	address, family := r.address()
	if family != unix.AF_UNIX {
		return ""
	}
	path, _, _ := bytes.Cut(address[familySize:], []byte{0})
	return r.absolute(unix.AT_FDCWD, string(path))
}

// refuseSocket gives the error of any other use of the network.
// It notes the attempt, unless that is on a daemon's path, which C libraries try by themselves.
func (r *request) refuseSocket(path string) {
	ofSystem := strings.HasPrefix(path, "/run/") || strings.HasPrefix(path, "/var/")
	_, family := r.address()
	switch {
	case family == unix.AF_INET || family == unix.AF_INET6:
		r.refused = triedNetwork
	case path != "" && !ofSystem:
		r.refused = "it tried to use the socket " + path
	}
	r.finish(unix.ENETDOWN)
}

func (r *request) bind() {
	path := r.socketPath()
	name, inside := r.scratch.nameOf(path)
	if !inside {
		r.refuseSocket(path)
		return
	}
	folder, err := r.scratch.openParent(name)
	if err != nil {
		r.finish(err)
		return
	}
	defer closeAll(folder)
	// The socket keeps this name, and the program may pass it on to its other processes.
	address := &unix.SockaddrUnix{Name: throughProc(folder) + "/" + filepath.Base(name)}
	err = r.replaceSocket(func(socket int) error { return unix.Bind(socket, address) })
	if err == nil {
		r.sockets[address.Name] = name
	}
	r.finish(err)
}

func (r *request) connect() {
	path := r.socketPath()
	name, inside := r.sockets[path]
	if !inside {
		name, inside = r.scratch.nameOf(path)
	}
	if !inside {
		r.refuseSocket(path)
		return
	}
	server, err := r.scratch.open(name, unix.O_PATH)
	if err != nil {
		r.finish(err)
		return
	}
	// The server's queue may be full until it has made calls of its own.
	r.serving.Go(func() {
		defer closeAll(server)
		r.finish(r.replaceSocket(func(socket int) error { return r.connectWhenFree(socket, server) }))
	})
}

func (r *request) connectWhenFree(socket, server int) error {
	for {
		err := unix.Connect(socket, &unix.SockaddrUnix{Name: throughProc(server)})
		if !errors.Is(err, unix.EAGAIN) || !r.isPending() {
			return err
		}
		time.Sleep(time.Millisecond)
	}
}

// replaceSocket sets up a new socket, and gives it the number and the flags of the one in the first argument.
func (r *request) replaceSocket(setUp func(socket int) error) error {
	target := r.integer(0)
	flags, err := r.flagsOf(target)
	if err != nil {
		return unix.EBADF
	}
	socket, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer closeAll(socket)
	if err := setUp(socket); err != nil {
		return err
	}
	if err := unix.SetNonblock(socket, flags&unix.O_NONBLOCK != 0); err != nil {
		return err
	}
	_, err = r.give(socket, target, flags)
	return err
}

// flagsOf returns the flags of open(2) that one of the caller's descriptors has.
func (r *request) flagsOf(descriptor int) (flags int, err error) {
	info, err := os.ReadFile(r.inProc(fmt.Sprint("fdinfo/", descriptor)))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(info), "flags:")
	_, err = fmt.Sscanf(rest, "%o", &flags)
	return flags, err
}
