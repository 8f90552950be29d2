// Package cluster runs a count over many machines on NATS JetStream, which does
// all the queueing, leasing, redelivery and storage.
//
// [Serve] fills a work queue with jobs, [Work] counts them and stores each result
// under a subject that takes one message, and Serve copies the results into a
// checkpoint. That checkpoint decides what is done: whatever it lacks is queued
// again, so no lost or repeated message can change the total.
package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// formatVersion covers the data folder, and every name and message in this file
// and in job.go. Stored counts rely on them.
const formatVersion = 1

var unknownVersion = fmt.Sprintf("unknown to this release, which reads version %d: use a newer one", formatVersion)

// A Name sets a count apart from others on the same NATS servers. It starts the
// name of each of its streams and subjects.
type Name string

// ParseName checks that text can be part of stream names and subjects.
func ParseName(text string) (Name, error) {
	if text == "" || len(text) > 32 || strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return "", fmt.Errorf("%q is not 1 to 32 small letters, digits and underscores", text)
	}
	return Name(text), nil
}

func (n Name) jobStream() string     { return string(n) + "-jobs" }
func (n Name) resultStream() string  { return string(n) + "-results" }
func (n Name) stateBucket() string   { return string(n) + "-state" }
func (n Name) workersBucket() string { return string(n) + "-workers" }

// finishedSubject tells the connected workers at once, with the manifest.
func (n Name) finishedSubject() string { return string(n) + ".finished" }

const (
	consumerName = "workers"
	manifestKey  = "count"
	progressKey  = "progress"
)

// A manifest says which count the streams hold.
type manifest struct {
	Format   int           `json:"format"`
	Header   string        `json:"header"` // as in a checkpoint
	N        int           `json:"n"`
	Plan     string        `json:"plan"`
	Batches  int           `json:"batches"`
	Lease    time.Duration `json:"lease_ns"`
	Finished bool          `json:"finished"`
	Total    string        `json:"total,omitempty"` // absent if it failed its check
}

func newManifest(c *checkpoint.Count, lease time.Duration) manifest {
	return manifest{
		Format:  formatVersion,
		Header:  c.Header(),
		N:       c.Problem().N,
		Plan:    c.Name(),
		Batches: c.Batches(),
		Lease:   lease,
	}
}

func parseManifest(data []byte) (m manifest, err error) {
	err = json.Unmarshal(data, &m) // fills in the format even if a later one changes other fields
	switch {
	case m.Format != formatVersion && m.Format != 0:
		return m, permanentError{cli.Usagef("the server's count has format version %d, %s", m.Format, unknownVersion)}
	case err != nil, m.Format == 0, m.Lease < MinLease:
		const damaged = "the server's description of its count is damaged, or is not from queens-cluster"
		return m, permanentError{cli.Usagef(damaged)}
	}
	return m, nil
}

// readManifest fails with ErrNoCount if serve has not set up the count yet.
func (l *link) readManifest(ctx context.Context) (manifest, error) {
	data, err := l.readState(ctx, manifestKey)
	if errors.Is(err, jetstream.ErrBucketNotFound) || errors.Is(err, jetstream.ErrKeyNotFound) {
		return manifest{}, fmt.Errorf("%w named %s: start serve, or check the name", ErrNoCount, l.name)
	}
	if err != nil {
		return manifest{}, err
	}
	return parseManifest(data)
}

func (l *link) readState(ctx context.Context, key string) ([]byte, error) {
	state, err := l.js.KeyValue(ctx, l.name.stateBucket())
	if err != nil {
		return nil, err
	}
	entry, err := state.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return entry.Value(), nil
}

// progress is what serve last saw. It spares status from reading every result.
type progress struct {
	Done  int     `json:"done"`  // batches
	Share float64 `json:"share"` // of the cost

	// The rates are over the recent past.
	BatchesPerSecond float64 `json:"batches_per_second"`
	SharePerSecond   float64 `json:"share_per_second"`
}

// A Worker is a work process that has been heard from within a lease.
type Worker struct {
	Host    string `json:"host"`
	PID     int    `json:"pid"`
	Threads int    `json:"threads"`
	Busy    int    `json:"busy"`    // threads that hold a job
	Batches int    `json:"batches"` // counted since it started
}

// put stores a manifest, progress or a worker.
func put[T manifest | progress | Worker](ctx context.Context, bucket jetstream.KeyValue, key string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return permanentError{err}
	}
	_, err = bucket.Put(ctx, key, data)
	return err
}

// writeOnce describes a stream in which each subject under prefix takes one message.
func writeOnce(name, prefix string, retention jetstream.RetentionPolicy) jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name:                 name,
		Subjects:             []string{prefix + ">"},
		Retention:            retention,
		Storage:              jetstream.FileStorage,
		MaxMsgsPerSubject:    1,
		Discard:              jetstream.DiscardNew,
		DiscardNewPerSubject: true,
	}
}

// bucket describes the stream behind a key-value bucket. The client's own call for making
// one demands a window for duplicates of two minutes, which a server may forbid.
func bucket(name string, expiry time.Duration) jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name:              "KV_" + name,
		Subjects:          []string{"$KV." + name + ".>"},
		MaxAge:            expiry,
		MaxMsgsPerSubject: 1,
		Discard:           jetstream.DiscardNew,
		AllowRollup:       true,
		AllowDirect:       true,
		DenyDelete:        true,
	}
}

func consumerConfig(lease time.Duration) jetstream.ConsumerConfig {
	return jetstream.ConsumerConfig{
		Durable:       consumerName,
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       lease,
		MaxDeliver:    -1,
		MaxAckPending: -1,      // the default of 1,000 would cap the threads at work
		MaxWaiting:    1 << 20, // and that of 512, the idle workers
	}
}
