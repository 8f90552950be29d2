//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// An outside is a NATS server that is configured as its operator would, and can be restarted.
type outside struct {
	*server.Server
	t      *testing.T
	store  string
	config string
	port   int
}

// newOutside takes the text of a configuration file, and more for its jetstream block.
func newOutside(t *testing.T, config, jetStream string) *outside {
	t.Helper()
	o := &outside{t: t, store: filepath.Join(t.TempDir(), "store"), config: filepath.Join(t.TempDir(), "nats.conf")}
	text := fmt.Appendf(nil, "jetstream { store_dir: %q\n%s\n}\n%s\n", o.store, jetStream, config)
	must(t, os.WriteFile(o.config, text, 0o600))
	o.start()
	return o
}

func (o *outside) start() {
	options, err := server.ProcessConfigFile(o.config)
	must(o.t, err)
	options.Port = o.port
	o.Server = natsServer(o.t, *options)
	o.port = o.Addr().(*net.TCPAddr).Port
}

// restart calls meanwhile when the server is down.
func (o *outside) restart(meanwhile func() error) {
	o.Shutdown()
	o.WaitForShutdown()
	must(o.t, meanwhile())
	o.start()
}

func TestServerComesBackWithAnOlderStore(t *testing.T) {
	t.Parallel()
	// Unless serve is paused, it sees the numbers fall. If it is, they have caught up again.
	for _, paused := range []bool{false, true} {
		o, older := newOutside(t, "", ""), filepath.Join(t.TempDir(), "older")
		trial := newTrial(t, quickSize, "--nats", o.ClientURL(), "--lease", shortLease).serve()
		trial.client().firstJob()
		o.restart(func() error { return os.CopyFS(older, os.DirFS(o.store)) })
		client := trial.client()
		settle := func(job jetstream.Msg) {
			client.publish(resultOf(job.Subject()), trial.result(job.Subject(), 0))
			must(t, job.DoubleAck(t.Context()))
		}
		first := client.take()
		settle(first)
		trial.awaitRecords(1)
		if paused {
			trial.server.signal(syscall.SIGSTOP)
		}
		o.restart(func() error {
			must(t, os.RemoveAll(o.store))
			return os.Rename(older, o.store)
		})
		client = trial.client()
		if paused {
			client.take()
			settle(client.take()) // under the number of the first
			trial.server.signal(syscall.SIGCONT)
		} else {
			trial.server.says("gone back to an older store")
		}
		trial.ends(trial.work())
	}
}

func TestServerComesBackEmpty(t *testing.T) {
	t.Parallel()
	o := newOutside(t, "", "")
	trial := newTrial(t, quickSize, "--nats", o.ClientURL(), "--lease", shortLease).serve()
	trial.client().hold()
	worker := trial.work()
	trial.awaitRecords(1)
	o.restart(func() error { return os.RemoveAll(o.store) })
	trial.ends(worker)
	trial.server.says("lost some of the count's streams")
}

// logins gives serve and a worker the permissions that the manual lists, and nothing more.
func logins(t *testing.T) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/cluster.md")
	must(t, err)
	block := regexp.MustCompile(`(?s)\nauthorization \{.*?\n\}\n`).Find(manual)
	if block == nil {
		t.Fatal("the manual lists no permissions")
	}
	return string(block)
}

func as(user string) []string { return []string{"QUEENS_USER=" + user, "QUEENS_PASSWORD=change-me"} }

func TestListedPermissionsSuffice(t *testing.T) {
	t.Parallel()
	o := newOutside(t, logins(t), "")
	for _, n := range []int{quickSize, quickSize - 1} { // the second replaces the first
		trial := newTrial(t, n, append(as("serve"), "--nats", o.ClientURL(), "--lease", shortLease)...).serve()
		start(t, append(as("serve"), "status", "--nats", trial.url)...).exits(0)
		worker := trial.work(as("worker")...)
		trial.ends(worker)
		if strings.Contains(trial.server.stderr.String()+worker.stderr.String(), "permission") {
			t.Error("a permission is missing")
		}
	}
}

func TestWorkerThatMayNotPublishLeaves(t *testing.T) {
	t.Parallel()
	o := newOutside(t, `authorization { users: [
		{user: all, password: change-me}
		{user: mute, password: change-me, permissions: {publish: {deny: "queens.result.>"}}}
		{user: unlisted, password: change-me, permissions: {publish: {deny: "$KV.>"}}}
	]}`, "")
	trial := newTrial(t, quickSize, append(as("all"), "--nats", o.ClientURL(), "--lease", shortLease)...).serve()
	trial.work(as("mute")...).exits(1).says(`Permissions Violation for Publish to "queens.result.`)
	unlisted := newTrial(t, quickSize, append(as("unlisted"), "--nats", o.ClientURL())...)
	unlisted.startServe().exits(1).says("Permissions Violation")
	trial.server.says("waiting: no worker is taking jobs")
	trial.ends(trial.work(as("unlisted")...))
}

func TestWorkerThatCannotStoreLetsGo(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--nats", jetStreamURL(t), "--lease", "200ms").serve()
	client := trial.client()
	results, err := client.js.Stream(t.Context(), "queens-results")
	must(t, err)
	setRoom := func(bytes int64) {
		config := results.CachedInfo().Config
		config.MaxBytes = bytes
		_, err := client.js.UpdateStream(t.Context(), config)
		must(t, err)
	}
	setRoom(1)
	first, worker := client.firstJob(), trial.work()
	worker.says("waiting: .*make room")
	await(t, "the worker's job to come round", func() bool { return client.take().Subject() == first })
	setRoom(-1)
	trial.ends(worker)
}

func TestWorkerSaysThatServeIsAway(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--nats", jetStreamURL(t), "--lease", shortLease).serve()
	trial.client().firstJob()
	trial.server.kill()
	trial.work("--patience", "500ms").exits(1).says("(?s)the queue is empty.*see that serve runs.*--patience ran out")
	trial.serve().ends(trial.work())
}

func TestServerLimits(t *testing.T) {
	t.Parallel()
	account := func(limits string) string {
		return "no_auth_user: u\naccounts { A { users: [{user: u, password: p}], jetstream { " + limits + " } } }"
	}
	for name, c := range map[string]struct{ config, jetStream string }{
		"max_request_batch":  {jetStream: "limits { max_request_batch: 2 }"},
		"duplicate_window":   {jetStream: "limits { duplicate_window: 60s }"},
		"max_ack_pending":    {jetStream: "limits { max_ack_pending: 2 }"},
		"max_consumers":      {config: account("max_consumers: 1")},
		"max_bytes_required": {config: account("max_bytes_required: true, max_file: 100MB")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			trial := newTrial(t, quickSize, "--nats", newOutside(t, c.config, c.jetStream).ClientURL()).serve()
			trial.client().firstJob()
			trial.server.signal(syscall.SIGTERM).exits(130)
			trial.flags = append(trial.flags, "--lease", "3m")
			trial.serve().ends(trial.work("--threads", "5"))
		})
	}
}

func TestMaximumConnectionsAreWaitedOut(t *testing.T) {
	t.Parallel()
	o := newOutside(t, "max_connections: 2", "")
	trial := newTrial(t, quickSize, "--nats", o.ClientURL()).serve()
	other, err := nats.Connect(o.ClientURL())
	must(t, err)
	worker := trial.work()
	worker.says("waiting: ")
	other.Close()
	trial.ends(worker)
}

// stopped returns a count with some records, whose embedded server has been stopped.
func stopped(t *testing.T, flags ...string) *trial {
	t.Helper()
	trial := newTrial(t, quickSize, append(flags, "--lease", shortLease)...).serve()
	client := trial.client()
	job := client.take()
	client.publish(resultOf(job.Subject()), trial.result(job.Subject(), 0))
	must(t, job.DoubleAck(t.Context()))
	client.take()
	trial.awaitRecords(1)
	trial.server.signal(syscall.SIGTERM).exits(130)
	return trial
}

func TestAnyFileOfTheStreamsMayBeDamaged(t *testing.T) {
	t.Parallel()
	sound := stopped(t).dir
	must(t, fs.WalkDir(os.DirFS(sound), "jetstream", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (!testing.Short() || entry.Name() == "o.dat") {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				trial := newTrial(t, quickSize, "--lease", shortLease)
				must(t, os.CopyFS(trial.dir, os.DirFS(sound)))
				must(t, os.WriteFile(filepath.Join(trial.dir, name), []byte("damaged by a power cut"), 0o600))
				trial.serve().ends(trial.work())
			})
		}
		return err
	}))
}

func TestFolderThatLacksAFile(t *testing.T) {
	t.Parallel()
	trial := stopped(t)
	format := filepath.Join(trial.dir, "format")
	for _, damage := range []func() error{
		func() error { return os.Remove(format) },
		func() error { return os.Truncate(format, 0) },
		func() error { return os.WriteFile(format, make([]byte, 17), 0o600) },
	} {
		must(t, damage())
		trial.serve().server.says("resuming")
		trial.server.kill()
	}
	must(t, os.Remove(trial.checkpoint()))
	another := start(t, "serve", "11", "--data", trial.dir, "--listen", "127.0.0.1:0")
	another.exits(2).says("unfinished count of n = 12")
	trial.serve().ends(trial.work())
}
