package cli

import (
	"bufio"
	"io"
	"sync"
	"time"
)

const (
	streamBuffer = 64 << 10
	streamDelay  = 20 * time.Millisecond
)

// A Stream buffers output, but never for long: a fast producer gets large
// writes, and the reader of a slow one still sees each result at once.
type Stream struct {
	mu      sync.Mutex
	out     *bufio.Writer
	waiting bool // a timer is set to flush
}

// NewStream returns a stream to w. The caller must call Flush at the end.
func NewStream(w io.Writer) *Stream { return &Stream{out: bufio.NewWriterSize(w, streamBuffer)} }

// Write buffers p. An error may come from an earlier write.
func (s *Stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.waiting {
		s.waiting = true
		time.AfterFunc(streamDelay, func() {
			_ = s.Flush() // bufio keeps the error for the next call
		})
	}
	return s.out.Write(p)
}

// Flush writes what is buffered.
func (s *Stream) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = false
	return s.out.Flush()
}
