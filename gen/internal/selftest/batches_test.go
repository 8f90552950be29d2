package selftest

import (
	"testing"

	"github.com/queens/queens/verify"
)

// A search as short as those of the properties would end before it came to its batches.
// Large open boards come to them anyway, and so do nearly open ones, but for those with
// several queens, which the completions cover. So this run leaves both out.
func TestQueensgenPropertiesInBatches(t *testing.T) {
	queensgenBatchAtOnce = true
	defer func() { queensgenBatchAtOnce = false }()
	queensgenCheckProperties(t, verify.Options{OpenUpTo: 10})
}
