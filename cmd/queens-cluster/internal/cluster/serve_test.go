package cluster

import (
	"math/big"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
	"github.com/queens/queens/solvers"
)

// The embedded server takes its limit from the room on the disk when it starts.
func TestNearlyFullDiskEndsServe(t *testing.T) {
	count, err := checkpoint.NewCount(solvers.Problem{N: 12})
	if err != nil {
		t.Fatal(err)
	}
	o := ServeOptions{Access: Access{Name: "queens"}, Dir: t.TempDir(), Note: t.Logf}
	embed, err := serverOptions("127.0.0.1:0", o.Dir, o.Access)
	if err != nil {
		t.Fatal(err)
	}
	embed.JetStreamMaxStore, embed.JetStreamMaxMemory = 600, 1<<20
	if err := serve(t.Context(), count, o, embed, func(*big.Int) error { return nil }); err == nil || !strings.Contains(err.Error(), "resource limits exceeded") {
		t.Errorf("got %v", err)
	}
}
