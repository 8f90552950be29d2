package cluster

import (
	"errors"
	"math/big"
	"strings"
	"testing"
)

// The embedded server takes its limit from the room on the disk when it starts.
func TestNearlyFullDiskEndsServe(t *testing.T) {
	o := ServeOptions{N: 12, Access: Access{Name: "queens", Token: "open-sesame"}, Dir: t.TempDir(), Note: t.Logf}
	embed, err := serverOptions(Address{Host: "127.0.0.1"}, o.Dir, o.Access)
	if err != nil {
		t.Fatal(err)
	}
	embed.JetStreamMaxStore, embed.JetStreamMaxMemory = 600, 1<<20
	err = serve(t.Context(), o, embed, func(*big.Int) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "resource limits exceeded") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyLoopbackGoesWithoutAGivenToken(t *testing.T) {
	for host, needsToken := range map[string]bool{
		"127.0.0.1": false, "127.1.2.3": false, "::1": false, "localhost": false,
		"": true, "0.0.0.0": true, "::": true, "192.0.2.1": true, "localhost.example": true,
	} {
		if _, err := serverOptions(Address{Host: host}, "", Access{}); errors.Is(err, ErrNeedsToken) != needsToken {
			t.Errorf("%q: %v", host, err)
		}
	}
}
