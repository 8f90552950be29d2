package verify

import (
	"context"
	"sync/atomic"
)

// endAtLook returns a context that ends with the given error when Err or Done has been
// called so many times. That ends a search midway, at the same place in every run.
func endAtLook(parent context.Context, look int64, err error) (context.Context, context.CancelFunc) {
	ending, cancel := context.WithCancel(parent)
	return &lookCounter{Context: parent, ending: ending, cancel: cancel, err: err, last: look}, cancel
}

type lookCounter struct {
	context.Context
	ending context.Context
	cancel context.CancelFunc
	err    error
	last   int64
	looks  atomic.Int64
}

func (c *lookCounter) Done() <-chan struct{} {
	if c.looks.Add(1) == c.last {
		c.cancel()
	}
	return c.ending.Done()
}

func (c *lookCounter) Err() error {
	select {
	case <-c.Done():
		return c.err
	default:
		return nil
	}
}
