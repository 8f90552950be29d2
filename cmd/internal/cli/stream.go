package cli

import (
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
	mu     sync.Mutex
	w      io.Writer
	buffer []byte // while it holds anything, a timer is set to flush it
	timer  *time.Timer
	err    error // the first that w gave
}

// NewStream returns a stream to w. The caller must call Flush at the end.
func NewStream(w io.Writer) *Stream {
	s := &Stream{w: w}
	s.timer = time.AfterFunc(streamDelay, func() {
		_ = s.Flush() // the error is kept for the next call
	})
	return s
}

// Write buffers p. An error may come from an earlier write.
//
// A listing calls it for every board, so it uses neither defer nor bufio, which
// together would take a tenth of the time.
func (s *Stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	if len(s.buffer) == 0 {
		s.timer.Reset(streamDelay)
	}
	s.buffer = append(s.buffer, p...)
	if len(s.buffer) >= streamBuffer {
		s.flush()
	}
	err := s.err
	s.mu.Unlock()
	if err != nil {
		return 0, err
	}
	return len(p), nil
}

// Flush writes what is buffered.
func (s *Stream) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
	return s.err
}

func (s *Stream) flush() {
	if s.err == nil && len(s.buffer) > 0 {
		_, s.err = s.w.Write(s.buffer)
	}
	s.buffer = s.buffer[:0]
}
