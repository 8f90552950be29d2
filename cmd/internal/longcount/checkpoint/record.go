package checkpoint

import (
	"fmt"
	"hash/crc32"
	"math/big"
	"strconv"
	"strings"
)

// A Record is one finished batch.
type Record struct {
	Batch int
	Value *big.Int
}

// FormatRecord returns the line for r, without a line end. Its checksum covers
// the header too, so the line is valid in no other count.
func (c *Count) FormatRecord(r Record) string {
	return withChecksum(c.seed, strconv.Itoa(r.Batch)+" "+r.Value.String())
}

// ParseRecord reads a line from [Count.FormatRecord], and reports whether it is sound.
func (c *Count) ParseRecord(line string) (Record, bool) {
	text, ok := cutChecksum(c.seed, line)
	if !ok {
		return Record{}, false
	}
	batchText, valueText, _ := strings.Cut(text, " ")
	batch, err := strconv.Atoi(batchText)
	value, ok := new(big.Int).SetString(valueText, 10)
	if err != nil || !ok || batch < 0 || batch >= c.Batches() || value.Sign() < 0 {
		return Record{}, false
	}
	return Record{batch, value}, true
}

// formatShard returns the line that says that a file was written for s. It only
// lets a merge name the shards that it lacks.
func (c *Count) formatShard(s Shard) string { return withChecksum(c.seed, "shard "+s.String()) }

// parseShardLine reads a line from [Count.formatShard], given the checksum of the header.
func parseShardLine(seed uint32, line string) (Shard, bool) {
	text, intact := cutChecksum(seed, line)
	text, isShard := strings.CutPrefix(text, "shard ")
	if !intact || !isShard {
		return Shard{}, false
	}
	s, err := ParseShard(text)
	return s, err == nil
}

// withChecksum ends text with its checksum, continued from seed.
func withChecksum(seed uint32, text string) string {
	return fmt.Sprintf("%s %08x", text, crc32.Update(seed, crc32.IEEETable, []byte(text)))
}

// cutChecksum returns the text before the checksum, and whether the two agree.
func cutChecksum(seed uint32, line string) (text string, ok bool) {
	text = line[:max(strings.LastIndexByte(line, ' '), 0)]
	return text, withChecksum(seed, text) == line
}
