//go:build unix

package main

import (
	"fmt"
	"math/big"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// BenchmarkClusterOverhead times serve and two one-thread workers at n = 19, from
// the start of serve until all three have exited, in turn with queens count 19
// --threads 2. The goal is a ratio of at most 1.15.
func BenchmarkClusterOverhead(b *testing.B) {
	queens := filepath.Join(b.TempDir(), "queens")
	must(b, exec.Command("go", "build", "-o", queens, "../queens").Run())
	var ratios []float64
	for b.Loop() {
		start := time.Now()
		out, err := exec.Command(queens, "count", "19", "--threads", "2").Output()
		if err != nil || string(out) != "4968057848\n" {
			b.Fatalf("got %q, %v", out, err)
		}
		alone := time.Since(start)

		trial := newTrial(b, 19)
		start = time.Now()
		workers := []*process{trial.serve().work(), trial.work()}
		for _, p := range append(workers, trial.server) {
			<-p.ended.Done()
		}
		ratios = append(ratios, float64(time.Since(start))/float64(alone))
		trial.ends(workers...)
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-cluster/count")
}

// BenchmarkManyBatches times the bookkeeping of n = 28: filling the queue, taking
// made-up results for half of it, and coming back after a kill.
func BenchmarkManyBatches(b *testing.B) {
	for b.Loop() {
		trial := newTrial(b, 28)
		c, start := trial.count(), time.Now()
		lap := func(name string) {
			b.ReportMetric(time.Since(start).Seconds(), name+"-s")
			start = time.Now()
		}
		client := trial.serve().client()
		queue, err := client.js.Stream(b.Context(), "queens-jobs")
		must(b, err)
		await(b, "a full queue", func() bool {
			time.Sleep(100 * time.Millisecond)
			info, err := queue.Info(b.Context())
			return err == nil && info.State.Msgs == uint64(c.Batches())
		})
		lap("queue")

		consumer, err := queue.Consumer(b.Context(), "workers")
		must(b, err)
		done := 0
		finish := func(job jetstream.Msg) {
			var batch int
			_, err := fmt.Sscanf(strings.Split(job.Subject(), ".")[3], "%d-", &batch)
			must(b, err)
			line := c.FormatRecord(checkpoint.Record{Batch: batch, Value: new(big.Int)}) + "\n"
			must(b, client.js.Conn().Publish(resultOf(job.Subject()), []byte(line)))
			must(b, job.Ack())
			done++
		}
		for done < c.Batches()/2 {
			jobs, err := consumer.Fetch(1000)
			must(b, err)
			for job := range jobs.Messages() {
				finish(job)
			}
		}
		await(b, "the results", func() bool { return trial.status().Done == done })
		lap("results")

		trial.server.kill()
		client = trial.serve().client()
		lap("restart")
		finish(client.take())
		await(b, "a new result", func() bool { return trial.status().Done == done })
		lap("catch-up")
		trial.status()
		lap("status")
		trial.server.kill()
		b.ReportMetric(float64(c.Batches()), "batches")
	}
}
