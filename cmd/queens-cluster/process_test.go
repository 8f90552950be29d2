//go:build unix

package main

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

const (
	quickSize = 12 // has several jobs, and takes no time
	slowSize  = 18 // lasts long enough to be disturbed on the way

	shortLease = "500ms"

	// hang is how long a test waits for anything before it gives up.
	hang = 2 * time.Minute
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func await(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for start := time.Now(); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > hang {
			tb.Fatalf("waited in vain for %s", what)
		}
	}
}

// An output is what a process has written so far.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// A process is a run of queens-cluster. It is killed when its test ends.
type process struct {
	tb             testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	ended          context.Context
}

var setting = regexp.MustCompile(`^[A-Z_]+=`)

// start takes arguments; those of the form NAME=VALUE go into the environment.
func start(tb testing.TB, args ...string) *process {
	tb.Helper()
	return startAs(tb, exec.CommandContext(tb.Context(), "queens-cluster"), args...)
}

// startUnder is start after a ulimit with the given arguments.
func startUnder(tb testing.TB, limit string, args ...string) *process {
	tb.Helper()
	script := "ulimit " + limit + ` && exec queens-cluster "$@"`
	return startAs(tb, exec.CommandContext(tb.Context(), "sh", "-c", script, "sh"), args...)
}

func startAs(tb testing.TB, cmd *exec.Cmd, args ...string) *process {
	tb.Helper()
	p := &process{tb: tb, cmd: cmd}
	p.cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "XDG_CACHE_HOME=", "HOME="+home)
	for _, arg := range args {
		if setting.MatchString(arg) {
			p.cmd.Env = append(p.cmd.Env, arg)
		} else {
			p.cmd.Args = append(p.cmd.Args, arg)
		}
	}
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	must(tb, p.cmd.Start())
	ended, end := context.WithCancel(context.Background())
	p.ended = ended
	go func() {
		_ = p.cmd.Wait() // exits reads the code
		end()
	}()
	tb.Cleanup(func() {
		<-ended.Done()
		if strings.Contains(p.stderr.String(), "DATA RACE") || tb.Failed() {
			tb.Errorf("%v: %v\n%s%s", args, p.cmd.ProcessState, &p.stdout, &p.stderr)
		}
	})
	return p
}

// says waits for a pattern on standard error, and returns its last group.
func (p *process) says(pattern string) string {
	p.tb.Helper()
	var match []string
	expression := regexp.MustCompile(pattern)
	await(p.tb, pattern, func() bool {
		ended := p.ended.Err() != nil
		match = expression.FindStringSubmatch(p.stderr.String())
		return match != nil || ended
	})
	if match == nil {
		p.tb.Fatalf("%v ended without saying %q", p.cmd.Args, pattern)
	}
	return match[len(match)-1]
}

func (p *process) exits(code int) *process {
	p.tb.Helper()
	await(p.tb, fmt.Sprint("the end of ", p.cmd.Args), func() bool { return p.ended.Err() != nil })
	if p.cmd.ProcessState.ExitCode() != code || code != 0 && p.stdout.String() != "" {
		p.tb.Fatalf("%v: %v with the output %q, want exit %d", p.cmd.Args, p.cmd.ProcessState, &p.stdout, code)
	}
	return p
}

func (p *process) signal(s syscall.Signal) *process {
	p.tb.Helper()
	must(p.tb, p.cmd.Process.Signal(s))
	return p
}

// kill fails if the process had ended by itself, or printed a total.
func (p *process) kill() {
	p.tb.Helper()
	p.signal(syscall.SIGKILL).exits(-1)
}

// A trial is one count, with its data folder and its server.
type trial struct {
	testing.TB
	n        int
	dir, url string
	flags    []string // of serve
	server   *process
}

func newTrial(tb testing.TB, n int, flags ...string) *trial {
	return &trial{TB: tb, n: n, dir: filepath.Join(tb.TempDir(), "data"), url: "nats://127.0.0.1:0", flags: flags}
}

// startServe starts serve, on the same port as before if it has run.
func (t *trial) startServe() *process {
	args := append([]string{"serve", strconv.Itoa(t.n), "--data", t.dir}, t.flags...)
	if !slices.Contains(t.flags, "--nats") {
		_, address, _ := strings.Cut(t.url, "://")
		args = append(args, "--listen", address)
	}
	return start(t, args...)
}

func (t *trial) serve() *trial {
	t.Helper()
	t.server = t.startServe()
	t.url = t.server.says(`serving n = \d+ at (\S+)\n`)
	return t
}

func (t *trial) work(flags ...string) *process {
	return start(t, append([]string{"work", "--nats", t.url, "--threads", "1"}, flags...)...)
}

func (t *trial) checkpoint() string { return filepath.Join(t.dir, "count.ckpt") }

func (t *trial) records() int {
	data, err := os.ReadFile(t.checkpoint())
	must(t, err)
	return strings.Count(string(data), "\n") - 2
}

func (t *trial) awaitRecords(want int) {
	t.Helper()
	await(t, fmt.Sprint(want, " records"), func() bool { return t.records() >= want })
}

func (t *trial) count() *checkpoint.Count {
	c, err := checkpoint.CountFor(t.checkpoint(), solvers.Problem{N: t.n}, "")
	must(t, err)
	return c
}

// ends requires the exact total, from serve and from its checkpoint, and that the workers exit.
func (t *trial) ends(workers ...*process) {
	t.Helper()
	want, _, _ := verify.Published(t.n)
	if got := t.server.exits(0).stdout.String(); got != fmt.Sprintln(want) {
		t.Fatalf("serve printed %q, want %v", got, want)
	}
	for _, w := range workers {
		w.exits(0)
	}
	merged, err := checkpoint.Merge([]string{t.checkpoint()}, t.Errorf)
	must(t, err)
	if got, err := merged.Total(); err != nil || got.Cmp(want) != 0 || t.records() != merged.Done() {
		t.Fatalf("%d records of %d batches give %v, %v", t.records(), merged.Done(), got, err)
	}
}

// A client is the test's own connection, for playing a faulty worker. It spells
// out the names of the streams and subjects, which stored counts rely on.
type client struct {
	*trial
	js jetstream.JetStream
}

// tokenFiles returns the files in which serve has left a token for its port.
func (t *trial) tokenFiles() []string {
	cache := filepath.Join(home, ".cache")
	if runtime.GOOS == "darwin" {
		cache = filepath.Join(home, "Library", "Caches")
	}
	port := t.url[strings.LastIndex(t.url, ":")+1:]
	paths, err := filepath.Glob(filepath.Join(cache, "queens", "tokens", "*%3A"+port))
	must(t, err)
	return paths
}

// localToken returns "" if there is none.
func (t *trial) localToken() string {
	paths := t.tokenFiles()
	if len(paths) == 0 {
		return ""
	}
	token, err := os.ReadFile(paths[0])
	must(t, err)
	return string(token)
}

func (t *trial) client() client {
	quiet := nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})
	conn, err := nats.Connect(t.url, nats.Token(t.localToken()), nats.NoReconnect(), nats.Timeout(hang), quiet)
	must(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(hang))
	must(t, err)
	return client{t, js}
}

// take takes a job from the queue.
func (c client) take() jetstream.Msg {
	queue, err := c.js.Consumer(c.Context(), "queens-jobs", "workers")
	must(c, err)
	job, err := queue.Next(jetstream.FetchMaxWait(hang))
	must(c, err)
	return job
}

// hold keeps the count from ending until release is called.
func (c client) hold() (job string, release func()) {
	msg := c.take()
	ctx, release := context.WithCancel(c.Context())
	go func() {
		for ctx.Err() == nil && msg.InProgress() == nil {
			time.Sleep(20 * time.Millisecond)
		}
		_ = msg.Nak() // or its lease runs out
	}()
	return msg.Subject(), release
}

// firstJob returns the subject of the first job, and leaves it in the queue.
func (c client) firstJob() (subject string) {
	queue, err := c.js.Stream(c.Context(), "queens-jobs")
	must(c, err)
	await(c, "a job", func() bool {
		msg, err := queue.GetMsg(c.Context(), 1)
		if err == nil {
			subject = msg.Subject
		}
		return err == nil
	})
	return subject
}

func (c client) publish(subject, body string) {
	c.Helper()
	_, err := c.js.Publish(c.Context(), subject, []byte(body))
	must(c, err)
}

func resultOf(job string) string { return strings.Replace(job, "queens.job.", "queens.result.", 1) }

// batchesOf returns the first and last batch of a job.
func (t *trial) batchesOf(job string) (first, last int) {
	_, err := fmt.Sscanf(job, "queens.job."+t.count().ID()+".%d-%d", &first, &last)
	must(t, err)
	return first, last
}

// result returns a well-formed result for a job, whose first value is off by the given amount.
func (t *trial) result(job string, off int64) (body string) {
	c := t.count()
	plan, err := solvers.NewPlanNamed(c.Problem(), c.Name())
	must(t, err)
	for batch, last := t.batchesOf(job); batch <= last; batch, off = batch+1, 0 {
		value, err := plan.Value(t.Context(), batch, solvers.Options{})
		must(t, err)
		body += c.FormatRecord(checkpoint.Record{Batch: batch, Value: value.Add(value, big.NewInt(off))}) + "\n"
	}
	return body
}
