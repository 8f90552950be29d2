package cluster

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// A job is a run of batches, from first to last, that travel as one message.
// Messages name their batches, so releases may cut a count differently.
type job struct{ first, last int }

func (j job) String() string { return strconv.Itoa(j.first) + "-" + strconv.Itoa(j.last) }

func (j job) size() int { return j.last - j.first + 1 }

func (j job) batches() []int {
	batches := make([]int, j.size())
	for i := range batches {
		batches[i] = j.first + i
	}
	return batches
}

const (
	// A message costs about as much time as a batch of a small board. Up to
	// lastWithFewJobs, a job holds up to a fewJobs-th of the cost: about 0.2 s there.
	lastWithFewJobs = 19
	fewJobs         = 16

	maxJobSize = 1024 // keeps a result far below the size limit of a message
)

// cutJobs joins neighbouring batches into jobs of about equal cost. Each further
// row makes sixteen times the jobs, so that soon each batch is a job of its own.
// The last jobs shrink with what is left, so that workers end together.
func cutJobs(c *checkpoint.Count) []job {
	p := c.Problem()
	wanted := uint64(fewJobs) << (4 * max(p.N-len(p.Placed)-lastWithFewJobs, 0))
	var total uint64
	for batch := range c.Batches() {
		total += c.Cost(batch)
	}
	limit := total / wanted
	if wanted >= uint64(c.Batches()) {
		limit = 0
	}
	var jobs []job
	cost, left := uint64(0), total
	for batch := range c.Batches() {
		cost += c.Cost(batch)
		if len(jobs) == 0 || cost > limit || jobs[len(jobs)-1].size() == maxJobSize {
			jobs, cost = append(jobs, job{first: batch}), c.Cost(batch)
			limit = min(limit, max(left/4, total/wanted/16))
		}
		left -= c.Cost(batch)
		jobs[len(jobs)-1].last = batch
	}
	return jobs
}

// A codec writes and reads the messages of one count. Their subjects hold the
// count's ID, so that a stream takes nothing from a worker of another count.
type codec struct {
	count         *checkpoint.Count
	jobs, results string // how the subjects start
}

func newCodec(name Name, c *checkpoint.Count) codec {
	return codec{c, fmt.Sprintf("%s.job.%s.", name, c.ID()), fmt.Sprintf("%s.result.%s.", name, c.ID())}
}

// disputed ends the subject of a second result that differs from the first.
const disputed = ".disputed"

func (c codec) jobSubject(j job) string    { return c.jobs + j.String() }
func (c codec) resultSubject(j job) string { return c.results + j.String() }

// parseJob reads the subject of a job, or of a result, given how those start.
func (c codec) parseJob(subject, prefix string) (job, bool) {
	text, ok := strings.CutPrefix(subject, prefix)
	firstText, lastText, _ := strings.Cut(strings.TrimSuffix(text, disputed), "-")
	first, errFirst := strconv.Atoi(firstText)
	last, errLast := strconv.Atoi(lastText)
	wellFormed := ok && errFirst == nil && errLast == nil
	return job{first, last}, wellFormed && 0 <= first && first <= last && last < c.count.Batches()
}

// formatResult writes the records as the lines of a checkpoint.
func (c codec) formatResult(records []checkpoint.Record) []byte {
	var body []byte
	for _, r := range records {
		body = append(append(body, c.count.FormatRecord(r)...), '\n')
	}
	return body
}

// parseResult requires a sound record for each batch that the subject names.
func (c codec) parseResult(subject string, body []byte) ([]checkpoint.Record, error) {
	j, ok := c.parseJob(subject, c.results)
	if !ok {
		return nil, errors.New("its subject names no batches of this count")
	}
	var records []checkpoint.Record
	for line := range strings.Lines(string(body)) {
		r, ok := c.count.ParseRecord(strings.TrimSuffix(line, "\n"))
		if !ok || r.Batch != j.first+len(records) {
			return nil, fmt.Errorf("line %d is no record of batch %d", len(records)+1, j.first+len(records))
		}
		records = append(records, r)
	}
	if len(records) != j.size() {
		return nil, fmt.Errorf("it has %d records, not %d", len(records), j.size())
	}
	return records, nil
}
