package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// Status is the state of a count. Its JSON form is documented in docs/cluster.md.
type Status struct {
	N                int      `json:"n"`
	Plan             string   `json:"plan"`
	Batches          int      `json:"batches"`
	Done             int      `json:"done"`
	Share            float64  `json:"share"`
	BatchesPerSecond float64  `json:"batches_per_second"`
	SecondsLeft      *float64 `json:"seconds_left"` // nil if unknown
	Finished         bool     `json:"finished"`
	Total            string   `json:"total,omitempty"` // text, since JSON readers round large numbers
	Workers          []Worker `json:"workers"`
}

// ReadStatus asks the server once. It needs no plan, and so works for any.
func ReadStatus(ctx context.Context, a Access) (s Status, err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	l := newLink(a.Name, func(string, ...any) {}, fail)
	if err := l.connect(a); err != nil {
		return s, err
	}
	defer l.close()
	err = l.try(ctx, func(ctx context.Context) error {
		m, err := l.readManifest(ctx)
		if err != nil {
			return err
		}
		s = Status{N: m.N, Plan: m.Plan, Batches: m.Batches, Finished: m.Finished, Total: m.Total}
		s.Workers, err = l.readWorkers(ctx)
		if err != nil {
			return err
		}
		if m.Finished {
			s.Done, s.Share, s.SecondsLeft = m.Batches, 1, new(0.0)
			return nil
		}
		data, err := l.readState(ctx, progressKey)
		if err != nil {
			return err
		}
		var p progress
		if err := json.Unmarshal(data, &p); err != nil {
			return fmt.Errorf("the stored progress is damaged: %w", err)
		}
		s.Done, s.Share = p.Done, p.Share
		if len(s.Workers) > 0 {
			s.BatchesPerSecond, s.SecondsLeft = p.BatchesPerSecond, p.secondsLeft()
		}
		return nil
	})
	return s, cmp.Or(context.Cause(ctx), err)
}

func (l *link) readWorkers(ctx context.Context) ([]Worker, error) {
	bucket, err := l.js.KeyValue(ctx, l.name.workersBucket())
	if err != nil {
		return nil, err
	}
	watcher, err := bucket.WatchAll(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = watcher.Stop() }() // the server drops it anyway
	byKey := map[string]Worker{}
	for entry := range watcher.Updates() {
		if entry == nil { // the end of what is stored
			break
		}
		delete(byKey, entry.Key())
		var w Worker
		if entry.Operation() == jetstream.KeyValuePut && json.Unmarshal(entry.Value(), &w) == nil {
			byKey[entry.Key()] = w
		}
	}
	workers := slices.AppendSeq([]Worker{}, maps.Values(byKey))
	slices.SortFunc(workers, func(a, b Worker) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.PID, b.PID))
	})
	return workers, ctx.Err()
}

// WriteText writes the status for people.
func (s Status) WriteText(w io.Writer) error {
	threads := 0
	for _, worker := range s.Workers {
		threads += worker.Threads
	}
	var text strings.Builder
	fmt.Fprintf(&text, "count    n = %d, plan %s\n", s.N, cli.Printable(s.Plan))
	fmt.Fprintf(&text, "done     %d of %d batches, %s of the work\n", s.Done, s.Batches, checkpoint.Percent(s.Share))
	if s.Finished {
		fmt.Fprintf(&text, "total    %s\n", cmp.Or(cli.Printable(s.Total), "none: it failed its check"))
	} else {
		fmt.Fprintf(&text, "rate     %s; %s\n", rate(s.BatchesPerSecond), timeLeft(s.SecondsLeft))
	}
	fmt.Fprintf(&text, "workers  %d\nthreads  %d\n", len(s.Workers), threads)
	if len(s.Workers) > 0 {
		text.WriteString("\nHOST\tPID\tTHREADS\tBUSY\tBATCHES\n")
	}
	for _, worker := range s.Workers {
		fmt.Fprintf(&text, "%s\t%d\t%d\t%d\t%d\n",
			cli.Printable(worker.Host), worker.PID, worker.Threads, worker.Busy, worker.Batches)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

func rate(perSecond float64) string {
	if perSecond >= 1 {
		return fmt.Sprintf("%.1f batches a second", perSecond)
	}
	return fmt.Sprintf("%.1f batches an hour", perSecond*3600)
}
