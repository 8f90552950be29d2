//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/queens-cluster/internal/cluster"
)

func TestWorkersWaitForTheServer(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	trial.server.signal(syscall.SIGTERM).exits(130)
	start(t, "status", "--nats", trial.url).exits(1).says("no server answers")
	trial.work("--patience", "100ms").exits(1).says("--patience ran out")
	worker := trial.work()
	worker.says("waiting: no server answers")
	trial.serve().ends(worker)

	// A finished count gives its total again, with no worker.
	trial.serve().ends()
	trial.server.says("100.0% of the work")
}

func TestSmallestBoards(t *testing.T) {
	t.Parallel()
	for _, n := range []int{0, 3} {
		trial := newTrial(t, n).serve()
		trial.work() // which may find that a plan of no batches is over already
		trial.ends()
	}
}

func TestWorkersAreKilledOrLeave(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, slowSize, "--lease", shortLease).serve()
	_, release := trial.client().hold()
	for _, s := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL} {
		want := trial.records() + 1
		worker := trial.work("--threads", "2")
		worker.says("counting")
		trial.awaitRecords(want)
		worker.signal(s).exits(map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGTERM: 130}[s])
	}
	last := trial.work()
	last.says("counting")
	release()
	trial.ends(last)
}

func TestServerIsKilled(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, slowSize, "--lease", shortLease).serve()
	worker := trial.work()
	for range 3 {
		trial.awaitRecords(trial.records() + 1)
		trial.server.kill()
		trial.serve().server.says("resuming")
	}
	trial.ends(worker)
}

// A power cut can take the latest writes from the streams, or from the checkpoint.
func TestEitherStoreMayBeLost(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, slowSize, "--lease", shortLease).serve()
	worker := trial.work()
	for _, lost := range []string{"count.ckpt", "jetstream"} {
		trial.awaitRecords(trial.records() + 1)
		trial.server.kill()
		must(t, os.RemoveAll(filepath.Join(trial.dir, lost)))
		trial.serve()
	}
	trial.ends(worker)
}

// A limit on the size of files makes the kernel refuse a write part of the way, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, slowSize, "--lease", shortLease)
	args := []string{"serve", strconv.Itoa(slowSize), "--data", trial.dir, "--listen", "127.0.0.1:0"}
	args = append(args, "--plan", "lattice-1") // which has enough batches for their results to pass the limit
	serveWithin := func(blocks string) *process {
		return startUnder(t, "-f "+blocks, args...)
	}
	serveWithin("2").exits(1).says("file too large") // for the queue

	server := serveWithin("8")
	trial.url = server.says(`serving n = \d+ at (\S+)\n`)
	worker := trial.work()
	server.exits(1).says("file too large") // for the results
	trial.serve().ends(worker)
}

func TestStalledWorker(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, slowSize, "--lease", shortLease).serve()
	held, release := trial.client().hold()
	stalled := trial.work("--threads", "8") // so that some are surely in mid-job
	trial.awaitRecords(1)
	stalled.signal(syscall.SIGSTOP)
	other := trial.work()
	first, last := trial.batchesOf(held)
	trial.awaitRecords(trial.count().Batches() - (last - first + 1))
	stalled.signal(syscall.SIGCONT).says("had a result already, and it agrees")
	release()
	trial.ends(stalled, other)
}

func TestMalformedMessages(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	client := trial.client()
	jobs := []jetstream.Msg{client.take(), client.take(), client.take()}
	client.publish("queens.job."+trial.count().ID()+".junk", "")
	for i, spoil := range []func(string) string{
		func(string) string { return "" },
		func(string) string { return "\x1b[2J{not a record}" },
		func(sound string) string { return strings.Replace(sound, " ", " 1", 1) },
	} {
		job := jobs[i]
		client.publish(resultOf(job.Subject()), spoil(trial.result(job.Subject(), 0)))
		must(t, job.DoubleAck(t.Context()))
	}
	client.publish("queens.result."+trial.count().ID()+".5-99999999", "junk")
	trial.server.says(`(?s)(discarding the malformed result.*){4}`)
	worker := trial.work()
	trial.ends(worker)
	worker.says("discarding the malformed job")
}

func TestWrongResultFailsThePublishedCheck(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	client := trial.client()
	job := client.take()
	client.publish(resultOf(job.Subject()), trial.result(job.Subject(), 48))
	must(t, job.DoubleAck(t.Context()))
	trial.work().exits(0)
	trial.server.exits(1).says("the published count for n = 12 is 14200")
}

func TestResultsThatDisagree(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	client := trial.client()
	job := client.firstJob()
	wrong := trial.result(job, 1)
	client.publish(resultOf(job), wrong)
	worker := trial.work("--patience", "1s")
	trial.server.exits(1).says("batch 0 has two values")
	worker.exits(1)
	trial.serve().server.exits(1).says("batch 0 has two values")

	// What the message says to do.
	data, err := os.ReadFile(trial.checkpoint())
	must(t, err)
	line, _, _ := strings.Cut(wrong, "\n")
	must(t, os.WriteFile(trial.checkpoint(), []byte(strings.Replace(string(data), line+"\n", "", 1)), 0o666))
	must(t, os.RemoveAll(filepath.Join(trial.dir, "jetstream")))
	trial.serve().ends(trial.work())
}

func TestDataOrPortInUse(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	trial.startServe().exits(2).says("another process is using it")
	other := newTrial(t, quickSize)
	other.url = trial.url
	other.startServe().exits(1).says("address already in use")
	trial.ends(trial.work())
}

func TestWorkerMeetsAnotherCount(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize).serve()
	trial.client().hold()
	worker := trial.work()
	trial.awaitRecords(1)
	trial.server.kill()
	other := newTrial(t, quickSize-1, "--lease", shortLease)
	other.url = trial.url
	other.serve()
	worker.exits(1).says("now holds another count")
	other.ends(other.work())
}

func (t *trial) statusAs(format string) string {
	t.Helper()
	return start(t, "status", "--nats", t.url, "--format", format).exits(0).stdout.String()
}

func (t *trial) status() (s cluster.Status) {
	t.Helper()
	must(t, json.Unmarshal([]byte(t.statusAs("json")), &s))
	return s
}

func TestStatus(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, quickSize, "--lease", "1s").serve()
	c := trial.count()
	held, release := trial.client().hold()
	want := fmt.Sprintf(`{"n":12,"plan":%q,"batches":%d,"done":0,"share":0,`, c.Name(), c.Batches()) +
		`"batches_per_second":0,"seconds_left":null,"finished":false,"workers":[]}`
	if got := strings.Join(strings.Fields(trial.statusAs("json")), ""); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	stays, dies := trial.work("--threads", "3"), trial.work()
	first, last := trial.batchesOf(held)
	var s cluster.Status
	await(t, "two workers and all but one job", func() bool {
		s = trial.status()
		return len(s.Workers) == 2 && s.Done == c.Batches()-(last-first+1)
	})
	if s.Share <= 0 || s.Share >= 1 || s.BatchesPerSecond <= 0 || s.SecondsLeft == nil || *s.SecondsLeft <= 0 {
		t.Errorf("got %+v", s)
	}
	dies.kill()
	await(t, "the dead worker to go", func() bool {
		workers := trial.status().Workers
		return len(workers) == 1 && workers[0].PID == stays.cmd.Process.Pid
	})
	text := regexp.MustCompile(`^count +n = 12, plan \S+
done +\d+ of \d+ batches, [\d.]+% of the work
rate +[\d.]+ batches .*; \S+ left
workers +1
threads +3

HOST +PID +THREADS +BUSY +BATCHES
\S+ +\d+ +3 +\d+ +\d+
$`)
	await(t, "the status as text", func() bool { return text.MatchString(trial.statusAs("text")) })
	start(t, "status", "--nats", trial.url, "--name", "other").exits(1).says("holds no count named other")
	release()
	trial.ends(stays)
}
