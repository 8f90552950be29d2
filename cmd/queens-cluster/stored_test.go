//go:build unix

package main

import (
	"archive/zip"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

var update = flag.Bool("update", false, "write the stored data folders that are missing")

// Each stored folder stands for a user's: every later release must carry it on.
// A new format or plan gets a new file beside these. They are zipped so that their
// empty folders, which git would drop, stay as JetStream left them.
func TestStoredData(t *testing.T) {
	t.Parallel()
	for name, plan := range map[string]string{
		"v1.zip":           "lattice-1",
		"v1-lattice-2.zip": "lattice-2",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("../../testdata/cluster", name)
			if _, err := os.Stat(path); *update && err != nil {
				writeStoredData(t, path, plan)
			}
			carryOn(t, path, plan)
		})
	}
}

func carryOn(t *testing.T, path, plan string) {
	archive, err := zip.OpenReader(path)
	must(t, err)
	trial := newTrial(t, quickSize, "--lease", shortLease)
	must(t, os.CopyFS(trial.dir, archive))
	must(t, archive.Close())

	// One result is in the streams alone, and must come out with no worker.
	before := trial.records()
	trial.serve().awaitRecords(before + 1)
	left := trial.count().Batches() - trial.records()
	worker := trial.work()
	trial.ends(worker)
	worker.says("under the plan " + plan)
	counted, _ := strconv.Atoi(worker.says(`counted (\d+) batches`))
	if before == 0 || counted == 0 || counted > left {
		t.Errorf("%d batches were in the checkpoint and %d left, but the worker counted %d", before, left, counted)
	}
}

// writeStoredData stops a count that has two results, one job on lease and the rest in the queue.
func writeStoredData(t *testing.T, path, plan string) {
	trial := newTrial(t, quickSize, "--lease", shortLease, "--plan", plan).serve()
	client := trial.client()
	var kept []byte
	for range 2 {
		var err error
		kept, err = os.ReadFile(trial.checkpoint())
		must(t, err)
		job := client.take()
		client.publish(resultOf(job.Subject()), trial.result(job.Subject(), 0))
		must(t, job.DoubleAck(t.Context()))
		_, last := trial.batchesOf(job.Subject())
		trial.awaitRecords(last + 1)
	}
	client.take()
	trial.server.signal(syscall.SIGTERM).exits(130)
	must(t, os.WriteFile(trial.checkpoint(), kept, 0o666))

	file, err := os.Create(path)
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, archive.AddFS(os.DirFS(trial.dir)))
	must(t, archive.Close())
	must(t, file.Close())
}
