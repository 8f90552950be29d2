package verify

import (
	"context"
	"sync/atomic"
)

// cancelAtLook returns a context that is cancelled when Err or Done has been called
// so many times. That ends a search midway, at the same place in every run.
func cancelAtLook(parent context.Context, look int64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return &lookCounter{Context: ctx, cancel: cancel, last: look}, cancel
}

type lookCounter struct {
	context.Context
	cancel context.CancelFunc
	last   int64
	looks  atomic.Int64
}

func (c *lookCounter) look() context.Context {
	if c.looks.Add(1) == c.last {
		c.cancel()
	}
	return c.Context
}

func (c *lookCounter) Err() error { return c.look().Err() }

func (c *lookCounter) Done() <-chan struct{} { return c.look().Done() }
