package checkpoint

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/cmd/internal/totals"
)

// A Ledger holds the values of a count's finished batches, each once.
// It is not safe for concurrent use.
type Ledger struct {
	count    *Count
	values   []*big.Int // nil where a batch is not done
	done     int
	doneCost uint64
	shards   []Shard // those that the records were counted for
}

func newLedger(c *Count) *Ledger { return &Ledger{count: c, values: make([]*big.Int, c.Batches())} }

// A ConflictError reports two values for one batch. One of them is wrong.
type ConflictError struct {
	Batch      int
	Held, Seen *big.Int
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("batch %d has two values, %v and %v", e.Batch, e.Held, e.Seen)
}

// add enters r, and reports whether it is new.
func (l *Ledger) add(r Record) (bool, error) {
	switch held := l.values[r.Batch]; {
	case held == nil:
		l.values[r.Batch] = r.Value
		l.done++
		l.doneCost += l.count.Cost(r.Batch)
		return true, nil
	case held.Cmp(r.Value) != 0:
		return false, &ConflictError{r.Batch, held, r.Value}
	}
	return false, nil
}

// addShard enters s, and reports whether it is new.
func (l *Ledger) addShard(s Shard) bool {
	isNew := !slices.Contains(l.shards, s)
	if isNew {
		l.shards = append(l.shards, s)
	}
	return isNew
}

// Has reports whether a batch is done.
func (l *Ledger) Has(batch int) bool { return l.values[batch] != nil }

// Count returns the count that the values belong to.
func (l *Ledger) Count() *Count { return l.count }

// Done returns how many batches are done.
func (l *Ledger) Done() int { return l.done }

// Complete reports whether every batch is done.
func (l *Ledger) Complete() bool { return l.done == len(l.values) }

// Share returns how much of the work is done, by cost, from 0 to 1.
func (l *Ledger) Share() float64 { return ratio(l.doneCost, l.count.cost) }

func ratio(part, whole uint64) float64 {
	if part == whole {
		return 1
	}
	return float64(part) / float64(whole)
}

// Percent formats a share of the work. It rounds down, so that only the whole is 100%.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", float64(int(share*1000))/10) }

// Total returns the number of solutions. It fails if a batch is missing, or if
// the plan or the checks of a total show that a value is wrong.
func (l *Ledger) Total() (*big.Int, error) {
	total, _, err := l.CheckedTotal()
	return total, err
}

// CheckedTotal is Total, and also says what that was checked against.
func (l *Ledger) CheckedTotal() (total *big.Int, basis totals.Basis, err error) {
	if !l.Complete() {
		return nil, basis, l.missingError()
	}
	sum := new(big.Int)
	for _, value := range l.values {
		sum.Add(sum, value)
	}
	total, err = l.count.Total(sum)
	if err != nil {
		err = fmt.Errorf("%w: their sum is %v", err, sum)
	} else {
		basis, err = totals.Check(l.count.Problem(), total, false)
	}
	if err != nil {
		return nil, basis, wrongRecord{fmt.Errorf("a record is wrong: %w", err)}
	}
	return total, basis, nil
}

// A wrongRecord has the method by which the commands know to advise an audit.
type wrongRecord struct{ error }

func (wrongRecord) NeedsAudit() {}

func (e wrongRecord) Unwrap() error { return e.error }

// missingError names the missing batches and, if the records come from one way of
// sharding, the shards that hold them.
func (l *Ledger) missingError() error {
	var missing []int
	for batch := range l.values {
		if !l.Has(batch) {
			missing = append(missing, batch)
		}
	}
	const mostRanges = 16
	first := strings.SplitN(ranges.Format(missing), ",", mostRanges+1)
	if len(first) > mostRanges {
		first[mostRanges] = "..."
	}
	message := fmt.Sprintf("no total: %s of the work is done, and %d of %d batches are missing: %s",
		Percent(l.Share()), len(missing), len(l.values), strings.Join(first, ","))
	if of := commonShardCount(l.shards); of > 0 {
		var unfinished []int
		for batch, shard := range assignShards(l.count, of) {
			if !l.Has(batch) {
				unfinished = append(unfinished, shard)
			}
		}
		slices.Sort(unfinished)
		// This list is never cut short, so that a scheduler can take it.
		message += fmt.Sprintf("; unfinished shards of %d: %s", of, ranges.Format(slices.Compact(unfinished)))
	}
	return errors.New(message)
}

// commonShardCount returns the K of shards I/K, or 0 unless they have the same.
func commonShardCount(shards []Shard) (of int) {
	for _, s := range shards {
		if of != 0 && s.Of != of {
			return 0
		}
		of = s.Of
	}
	return of
}
