package sandbox

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

func init() {
	acts["dial"] = func(path string) error {
		_, err := net.Dial("unix", path)
		return err
	}
	acts["dial-through-link"] = func(path string) error {
		return errors.Join(os.Symlink(path, "link"), acts["dial"]("link"))
	}
	acts["serve"] = func(path string) error {
		_, err := net.Listen("unix", path)
		return err
	}
	acts["serve-through-link"] = func(folder string) error {
		return errors.Join(os.Symlink(folder, "link"), acts["serve"]("link/new"))
	}
	acts["probe-network"] = func(string) error {
		_, err := unix.Socket(unix.AF_INET6, unix.SOCK_STREAM, 0)
		return err
	}
	acts["talk"] = talkToItself
}

const clients = 8

// talkToItself has more clients than its server's queue holds. Half of them use the name that the socket gives.
func talkToItself(path string) error {
	server, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err := errors.Join(err, unix.Bind(server, &unix.SockaddrUnix{Name: path}), unix.Listen(server, 1)); err != nil {
		return err
	}
	listener, err := net.FileListener(os.NewFile(uintptr(server), path))
	if err != nil {
		return err
	}
	var all errgroup.Group
	for i := range clients {
		all.Go(func() error {
			client, err := net.Dial("unix", []string{path, listener.Addr().String()}[i%2])
			if err != nil {
				return err
			}
			_, err = io.WriteString(client, "q")
			return err
		})
	}
	for range clients {
		connection, err := listener.Accept()
		if err != nil {
			return err
		}
		if _, err := io.CopyN(os.Stdout, connection, 1); err != nil {
			return err
		}
	}
	return all.Wait()
}

func needSocketCalls(t *testing.T) {
	t.Helper()
	if runtime.GOARCH == "386" {
		t.Skip("Go uses socketcall here, whose arguments a filter cannot see")
	}
}

func TestProgramTalksToItself(t *testing.T) {
	needSocketCalls(t)
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		if got := act(t, s, "talk own.socket"); got != (outcome{stdout: strings.Repeat("q", clients)}) {
			t.Errorf("%+v", got)
		}
	})
}

func TestOtherSocketsAreOutOfReach(t *testing.T) {
	needSocketCalls(t)
	dir, err := NewScratch("", "queens-test-") // its path is short enough for a socket
	must(t, err)
	defer RemoveScratch(dir)
	path, abstract := filepath.Join(dir, "agent"), fmt.Sprint("@queens-test-", os.Getpid())
	for _, address := range []string{path, abstract} {
		server, err := net.Listen("unix", address)
		must(t, err)
		defer func() { _ = server.Close() }()
	}
	onlyWithoutSandbox(t, []string{dir},
		"dial "+path, "dial "+abstract, "dial-through-link "+path,
		"serve "+path+"2", "serve "+abstract+"-2", "serve-through-link "+dir)
	if got := act(t, confining(t), "dial "+path); !strings.HasSuffix(got.refused, "the socket "+path) {
		t.Errorf("%+v", got)
	}
}

func TestTracedRunTellsAUseOfTheNetworkFromAProbe(t *testing.T) {
	needSocketCalls(t)
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		for step, want := range map[string]string{"call network": triedNetwork, "probe-network": ""} {
			got, err := perform(s, Access{Traced: true}, []string{step})
			if err != nil || got.refused != want || (got.err != nil) != (want != "") {
				t.Errorf("%s: %+v, %v", step, got, err)
			}
		}
	})
}
