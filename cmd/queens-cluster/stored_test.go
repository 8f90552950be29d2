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

var update = flag.Bool("update", false, "write the stored data folder again; never after its release")

// storedData stands for a user's folder: every later release must carry it on.
// A new format or plan gets a new file beside it. It is zipped so that its empty
// folders, which git would drop, stay as JetStream left them.
const storedData = "../../testdata/cluster/v1.zip"

func TestStoredData(t *testing.T) {
	t.Parallel()
	if *update {
		writeStoredData(t)
	}
	archive, err := zip.OpenReader(storedData)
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
	counted, _ := strconv.Atoi(worker.says(`counted (\d+) batches`))
	if before == 0 || counted == 0 || counted > left {
		t.Errorf("%d batches were in the checkpoint and %d left, but the worker counted %d", before, left, counted)
	}
}

// writeStoredData stops a count that has two results, one job on lease and the rest in the queue.
func writeStoredData(t *testing.T) {
	trial := newTrial(t, quickSize, "--lease", shortLease).serve()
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

	must(t, os.MkdirAll(filepath.Dir(storedData), 0o777))
	file, err := os.Create(storedData)
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, archive.AddFS(os.DirFS(trial.dir)))
	must(t, archive.Close())
	must(t, file.Close())
}
