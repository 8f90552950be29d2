package printout

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A line is UTF-8 text without its ending, colours or control characters.
type line struct {
	text   []byte
	number int64
	cut    bool // it was too long to hold, and goes on in the next
}

// taken stands in for each byte that a reader has read.
const taken = 1

func take(text []byte) {
	for len(text) > 0 {
		text = text[copy(text, allTaken):]
	}
}

const allTaken = "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01"

// A lineReader splits a stream into lines of bounded length.
type lineReader struct {
	scanner *bufio.Scanner
	longest int
	number  int64
	cut     bool
	done    bool
	err     error
}

func newLineReader(ctx context.Context, r io.Reader, longest int) *lineReader {
	lines := &lineReader{scanner: bufio.NewScanner(decoded(stoppable{ctx, r})), longest: longest}
	lines.scanner.Buffer(make([]byte, min(64<<10, longest)), 2*longest+2)
	searched := 0 // a pipe delivers a long line in many pieces; each is searched once
	lines.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end, next := lineEnd(data, searched, atEOF)
		lines.cut = next == 0 && len(data) >= longest
		if lines.cut {
			end = cutPoint(data)
			next = end
		}
		if next == 0 {
			searched = max(len(data)-1, 0)
			return 0, nil, nil
		}
		searched = 0
		return next, data[:end], nil
	})
	return lines
}

// lineEnd finds where the first line of data ends and the next begins: after
// LF, CRLF or CR. It gives 0 for next if the line is not whole yet.
func lineEnd(data []byte, from int, atEOF bool) (end, next int) {
	for i := from; i < len(data); i++ {
		switch c := data[i]; {
		case c > '\r':
		case c == '\n':
			return i, i + 1
		case c != '\r':
		case i+1 < len(data) && data[i+1] == '\n':
			return i, i + 2
		case i+1 < len(data) || atEOF:
			return i, i + 1
		}
	}
	if atEOF {
		return len(data), len(data)
	}
	return 0, 0
}

// cutPoint chooses where to cut a long line, so that no row or number is split.
func cutPoint(data []byte) int {
	for _, ends := range [...]string{"])}", ",; \t"} {
		if i := bytes.LastIndexAny(data[len(data)/2:], ends); i >= 0 {
			return len(data)/2 + i + 1
		}
	}
	return len(data)
}

// next returns a line that is valid until the next call.
func (r *lineReader) next() (line, bool) {
	if !r.cut {
		r.number++
	}
	if r.done || !r.scanner.Scan() {
		r.done, r.err = true, r.scanner.Err()
		return line{}, false
	}
	return line{clean(r.scanner.Bytes()), r.number, r.cut}, true
}

// sample returns the next lines, about size bytes of them.
func (r *lineReader) sample(size int) []line {
	var lines []line
	for size > 0 {
		l, ok := r.next()
		if !ok {
			break
		}
		l.text = slices.Clone(l.text)
		lines = append(lines, l)
		size -= len(l.text) + 1
	}
	return lines
}

type stoppable struct {
	ctx context.Context
	r   io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.r.Read(p)
}

// decoded turns UTF-16, with or without its byte-order mark, into UTF-8.
func decoded(r io.Reader) io.Reader {
	head := make([]byte, 4)
	size, err := io.ReadFull(r, head)
	if err != nil {
		r = failed{err}
	}
	all := io.MultiReader(bytes.NewReader(head[:size]), r)
	order := unicode.LittleEndian
	switch start := string(head[:2]); {
	case start == "\xff\xfe", start == "\xfe\xff":
	case size == 4 && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
	case size == 4 && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		order = unicode.BigEndian
	default:
		return all
	}
	return transform.NewReader(all, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// failed repeats the error that ended a short stream.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) {
	if f.err == io.ErrUnexpectedEOF { //nolint:errorlint // io.ReadFull returns this very value
		return 0, io.EOF
	}
	return 0, f.err
}

// clean drops what a terminal would not show, and makes all spaces plain.
func clean(text []byte) []byte {
	if isPlain(text) {
		return text
	}
	if !utf8.Valid(text) {
		// A Windows console draws its boxes in this code page, which gives every byte a character.
		text, _ = charmap.CodePage437.NewDecoder().Bytes(text)
	}
	out := text[:0]
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '\x1b':
			size = escapeLength(text[i:])
		case r == 0xa0, r == 0x3000, r >= 0x2000 && r <= 0x200a, r == 0x202f:
			out = append(out, ' ')
		case r == '：':
			out = append(out, ':')
		case r == '，':
			out = append(out, ',')
		case r < ' ' && r != '\t', r == 0x7f, r == 0xfeff, r >= 0xfe00 && r <= 0xfe0f, r >= 0x200b && r <= 0x200f:
		default:
			out = append(out, text[i:i+size]...)
		}
		i += size
	}
	return out
}

func isPlain(text []byte) bool {
	for _, c := range text {
		if c-' ' > '~'-' ' && c != '\t' {
			return false
		}
	}
	return true
}

// escapeLength measures the terminal escape sequence that text starts with.
func escapeLength(text []byte) int {
	if len(text) > 2 && text[1] == '(' && text[2] < utf8.RuneSelf {
		return 3
	}
	if len(text) < 2 || text[1] != '[' {
		return 1
	}
	i := 2
	for i < len(text) && text[i] >= ' ' && text[i] < '@' {
		i++
	}
	if i < len(text) && text[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }
func isOpener(c byte) bool { return c == '[' || c == '(' || c == '{' }
func isCloser(c byte) bool { return c == ']' || c == ')' || c == '}' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// at gives text[i], or 0 outside text.
func at(text []byte, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// farOff stands for every number too large to be a square.
const farOff = 999_999_999

// integerAt reads the number whose first digit is text[i]. It is not whole if
// it has a fraction. A dash before it is a sign unless it joins two things.
func integerAt(text []byte, i int) (value, end int, whole bool) {
	for end = i; end < len(text) && isDigit(text[end]); end++ {
		value = min(min(value, farOff/10+1)*10+int(text[end]-'0'), farOff)
	}
	if before := at(text, i-2); at(text, i-1) == '-' && !isAlnum(before) && before != '-' && !isCloser(before) {
		value = -value
	}
	whole = true
	for at(text, end) == '.' && isDigit(at(text, end+1)) {
		for end++; isDigit(at(text, end)); end++ {
			whole = whole && text[end] == '0'
		}
	}
	return value, end, whole
}
