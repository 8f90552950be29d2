package cluster

import (
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
)

func newCount(tb testing.TB, n int) *checkpoint.Count {
	tb.Helper()
	c, err := checkpoint.NewCount(solvers.Problem{N: n}, "")
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestJobsCoverEachBatchOnce(t *testing.T) {
	for _, n := range []int{0, 1, 3, 8, 12, 16} {
		c, next := newCount(t, n), 0
		jobs := cutJobs(c)
		for _, j := range jobs {
			if j.first != next || j.size() < 1 || j.size() > maxJobSize {
				t.Fatalf("n = %d: job %v comes after batch %d", n, j, next-1)
			}
			next = j.last + 1
		}
		if next != c.Batches() || len(jobs) > 4*fewJobs || len(jobs) < min(c.Batches(), fewJobs/4) {
			t.Errorf("n = %d: %d jobs hold %d of %d batches", n, len(jobs), next, c.Batches())
		}
	}
}

func TestParseResult(t *testing.T) {
	c := newCodec("queens", newCount(t, 12))
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	records := []checkpoint.Record{{Batch: 1, Value: huge}, {Batch: 2, Value: new(big.Int)}}
	subject, body := c.resultSubject(job{1, 2}), string(c.formatResult(records))
	for _, subject := range []string{subject, subject + disputed} {
		got, err := c.parseResult(subject, []byte(body))
		if err != nil || len(got) != 2 || got[0].Value.Cmp(huge) != 0 {
			t.Fatalf("%s: got %v, %v", subject, got, err)
		}
	}
	foreign := newCodec("queens", newCount(t, 13))
	for name, bad := range map[string][2]string{
		"empty":           {subject, ""},
		"a changed digit": {subject, strings.Replace(body, "1267", "1268", 1)},
		"too few":         {subject, string(c.formatResult(records[:1]))},
		"too many":        {c.resultSubject(job{1, 1}), body},
		"other batches":   {c.resultSubject(job{2, 3}), body},
		"out of order":    {subject, string(c.formatResult([]checkpoint.Record{records[1], records[0]}))},
		"backwards":       {c.resultSubject(job{2, 1}), ""},
		"past the end":    {c.resultSubject(job{0, c.count.Batches()}), body},
		"another count":   {subject, string(foreign.formatResult(records))},
	} {
		if got, err := c.parseResult(bad[0], []byte(bad[1])); err == nil {
			t.Errorf("%s: accepted as %v", name, got)
		}
	}
}

func TestMeterFollowsTheRecentRate(t *testing.T) {
	const batches = 100_000
	var m meter
	now, done := time.Unix(0, 0), 5000
	if p := m.read(now, done, 0.05); p.secondsLeft() != nil {
		t.Fatalf("work of an earlier run gave a rate: %+v", p)
	}
	for _, perSecond := range []int{2, 20} {
		var p progress
		for range 600 {
			now, done = now.Add(time.Second), done+perSecond
			p = m.read(now, done, float64(done)/batches)
		}
		want := float64(batches-done) / float64(perSecond)
		if math.Abs(p.BatchesPerSecond-float64(perSecond)) > 0.01 || math.Abs(*p.secondsLeft()-want) > 1 {
			t.Errorf("at %d a second: %+v and %v s left, want %v", perSecond, p, *p.secondsLeft(), want)
		}
	}
}
