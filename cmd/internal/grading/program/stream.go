package program

import (
	"bytes"
	"io"
	"os"
	"time"
)

const (
	chunkSize = 64 << 10 // what a pipe holds
	headSize  = 200
	tailSize  = 4 << 10

	// patience is how long, in all, a stream waits for more once the program has
	// exited. Only a child that left the process group can still hold the pipe.
	patience = time.Second
)

// A stream reads a pipe to its end, without waiting on a stray child for ever
// and without losing what a slow reader has yet to take.
type stream struct {
	pipe     *os.File
	chunks   chan []byte
	closed   chan struct{}
	exited   <-chan struct{}
	unread   []byte
	patience time.Duration
}

func newStream(pipe *os.File, exited <-chan struct{}) *stream {
	s := &stream{pipe: pipe, exited: exited, patience: patience}
	s.chunks, s.closed = make(chan []byte), make(chan struct{})
	go s.pump()
	return s
}

// pump fills two buffers in turn: taking one chunk gives the other back.
func (s *stream) pump() {
	defer close(s.chunks)
	buffer, spare := make([]byte, chunkSize), make([]byte, chunkSize)
	for ; ; buffer, spare = spare, buffer {
		n, err := s.pipe.Read(buffer)
		if err != nil {
			return
		}
		select {
		case s.chunks <- buffer[:n]:
		case <-s.closed:
			return
		}
	}
}

func (s *stream) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		var more bool
		s.unread, more = s.next()
		if !more {
			return 0, io.EOF
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) next() (chunk []byte, more bool) {
	if s.patience <= 0 {
		return nil, false
	}
	select {
	case chunk, more = <-s.chunks:
		return chunk, more
	case <-s.exited:
	}
	if hasNoWriter(s.pipe) { // then a busy machine must not cut it short
		chunk, more = <-s.chunks
		return chunk, more
	}
	began := time.Now()
	select {
	case chunk, more = <-s.chunks:
	case <-time.After(s.patience):
	}
	s.patience -= time.Since(began)
	return chunk, more
}

// isBehind reports whether the pipe may be full, so that the program waits for its reader.
func (s *stream) isBehind() bool { return bytesIn(s.pipe) >= chunkSize/4 }

func (s *stream) close() {
	close(s.closed)
	release(s.pipe)
}

// limited ends a reader that gives more than left bytes, and calls passed.
type limited struct {
	r      io.Reader
	left   int64
	passed func()
	head   []byte // the first bytes that it gave, up to headSize
}

func (l *limited) Read(p []byte) (int, error) {
	if l.left < 0 {
		return 0, io.EOF
	}
	n, err := l.r.Read(p)
	l.head = append(l.head, p[:min(n, headSize-len(l.head))]...)
	l.left -= int64(n)
	if l.left < 0 {
		l.passed()
		return n + int(l.left), io.EOF
	}
	return n, err
}

// tail reads r to its end and returns the last lines.
func tail(r io.Reader) string {
	var kept []byte
	cut := false
	buffer := make([]byte, tailSize)
	for {
		n, err := r.Read(buffer)
		kept = append(kept, buffer[:n]...)
		if len(kept) > tailSize {
			kept, cut = append(kept[:0], kept[len(kept)-tailSize:]...), true
		}
		if err != nil {
			break
		}
	}
	if _, whole, _ := bytes.Cut(kept, []byte("\n")); cut && len(bytes.TrimSpace(whole)) > 0 {
		kept = whole
	}
	return string(kept)
}
