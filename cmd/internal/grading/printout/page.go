package printout

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A page is a stretch of the text, and those of its tokens that are unclaimed.
type page struct {
	text      []byte
	tokens    []token
	firstLine int64
	offset    int64 // of text, in all that has been shown
	start     int   // of the first line, after its frame
	last      bool
	beside    bool // the text has boards in some form already
	binary    bool // it is no text at all
}

// A span is the tokens of a page from first up to end.
type span struct{ first, end int }

// kind returns the kind of a token. A page begins and ends like a line.
func (p *page) kind(i int) kind {
	if uint(i) >= uint(len(p.tokens)) {
		return newline
	}
	return p.tokens[i].kind
}

// glued reports whether token i follows the one before it with no space.
func (p *page) glued(i int) bool {
	return i > 0 && i < len(p.tokens) && p.tokens[i-1].end == p.tokens[i].start
}

func (p *page) line(i int) int64 { return p.firstLine + int64(p.tokens[i].line) }

func (p *page) token(i int) []byte { return p.text[p.tokens[i].start:p.tokens[i].end] }

func (p *page) spanned(s span) []byte { return p.text[p.tokens[s.first].start:p.tokens[s.end-1].end] }

// board returns a board with no queens yet, which is printed in a span.
func (p *page) board(s span) Board {
	if s.end <= s.first { // all of it was in the page before
		return Board{Line: p.firstLine}
	}
	from, to := p.tokens[s.first].start, p.tokens[s.end-1].end
	return Board{Line: p.line(s.first), from: p.offset + int64(from), to: p.offset + int64(to)}
}

// lines yields each line of a span that is not blank, without its ending.
func (p *page) lines(s span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := s.first; i < s.end; i++ {
			first := i
			for i < s.end && p.tokens[i].kind != newline {
				i++
			}
			if i > first && !yield(span{first, i}) {
				return
			}
		}
	}
}

func (p *page) all() span { return span{0, len(p.tokens)} }

// has reports whether a span has a token of one of the kinds.
func (p *page) has(s span, kinds kind) bool {
	for _, t := range p.tokens[s.first:s.end] {
		if t.kind&kinds != 0 {
			return true
		}
	}
	return false
}

// A gap is what the whole lines between two rows or squares hold.
type gap struct{ blank, prose bool }

// add takes in the lines that lie wholly in a span.
func (g *gap) add(p *page, s span) {
	whole := p.kind(s.first-1) == newline
	var kinds kind
	for _, t := range p.tokens[s.first:s.end] {
		if t.kind != newline {
			kinds |= t.kind
			continue
		}
		if whole {
			g.blank, g.prose = g.blank || kinds == 0, g.prose || kinds&content != 0
		}
		whole, kinds = true, 0
	}
}

func gapOf(p *page, s span) (g gap) {
	g.add(p, s)
	return g
}

// without returns the page with one claimed token in place of each span. It uses
// the memory of room.
func (p *page) without(spans []span, room []token) *page {
	rest, done := *p, 0
	rest.tokens, rest.beside = room[:0], true
	for _, s := range spans {
		if s.end <= done {
			continue
		}
		between := span{done, max(s.first, done)}
		if done == 0 || p.has(between, ^(newline|comma|quote)) {
			rest.tokens = append(append(rest.tokens, p.tokens[between.first:between.end]...), p.tokens[between.end])
		}
		mark := &rest.tokens[len(rest.tokens)-1]
		mark.kind, mark.end, done = claimed, p.tokens[s.end-1].end, s.end
	}
	rest.tokens = append(rest.tokens, p.tokens[done:]...)
	return &rest
}

// A pager cuts a stream into pages.
type pager struct {
	r     io.Reader
	size  int
	ahead bytes.Buffer
	page  page
	frame frame
}

func newPager(r io.Reader, size, n int) *pager {
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return &pager{r: r, size: size, page: page{firstLine: 1}, frame: frame{n: n}}
}

// next returns a page that is valid until the next call.
func (g *pager) next() (*page, error) {
	p := &g.page
	startsLine := len(p.text) == 0 || p.text[len(p.text)-1] == '\n'
	p.firstLine += int64(bytes.Count(p.text, []byte("\n")))
	p.offset += int64(len(p.text))
	_, err := io.CopyN(&g.ahead, g.r, int64(g.size-g.ahead.Len()))
	last := errors.Is(err, io.EOF)
	if err != nil && !last {
		return nil, err
	}
	end := g.ahead.Len()
	if !last {
		end = pageEnd(g.ahead.Bytes())
	}
	p.binary = isBinary(g.ahead.Bytes()[:end])
	p.text, p.start, p.last = shown(g.ahead.Next(end)), 0, last
	if startsLine {
		p.start = g.frame.size(p.text)
	}
	p.tokenize(&g.frame)
	return p, nil
}

// isBinary reports whether a page starts with more control characters than text has.
func isBinary(text []byte) bool {
	const examined, most = 4 << 10, 100
	controls := 0
	for _, c := range text[:min(len(text), examined)] {
		if c > '\r' && c < ' ' && c != '\x1b' {
			controls++
		}
	}
	return controls > most
}

// titleLine matches up to the end of the last blank line, or line with a word.
var titleLine = compile(`(?s)^.*(?:\n\r?|[a-z]{3}[^\n]*)\n`)

// pageEnd chooses where to end a page, so that no list or row is split, nor the
// first board of a form.
func pageEnd(text []byte) int {
	half := len(text) / 2
	lines := bytes.LastIndexByte(text, '\n') + 1
	if lines <= half {
		lines = len(text)
	}
	if i := bytes.LastIndexAny(text[half:lines], "])}"); i >= 0 {
		end := half + i + 1
		if rest := bytes.IndexAny(text[end:lines], "\n[({"); rest >= 0 && text[end+rest] == '\n' {
			end += rest + 1
		}
		return end
	}
	from := max(half, lines-2<<10)
	if match := titleLine().Find(text[from:lines]); match != nil {
		return from + len(match)
	}
	for _, ends := range [...]string{"\n", "\r", ";", ", \t"} {
		if i := bytes.LastIndexAny(text[half:], ends); i >= 0 {
			return half + i + 1
		}
	}
	return len(text)
}

// shown returns what a terminal would show of text, in its memory, with plain spaces,
// digits and line endings. A byte that is not UTF-8 stays, as a character of its own.
// Dropping NULs also reads ASCII that was saved as UTF-16 with no mark.
func shown(text []byte) []byte {
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	out := text[:0]
	for i := 0; i < len(text); {
		if c := text[i]; c-' ' <= '~'-' ' || c == '\n' || c == '\t' {
			out, i = append(out, c), i+1
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r == '\r':
			if next := at(text, i+1); next != '\n' && next != '\r' {
				out = append(out, '\n')
			}
		case r == '\x1b':
			size = escapeLength(text[i:])
		case r == 0xa0, r == 0x3000, r >= 0x2000 && r <= 0x200a, r == 0x202f:
			out = append(out, ' ')
		case r >= '！' && r <= '～': // ASCII at full width
			out = append(out, byte(r-'！'+'!'))
		case r < ' ', r == 0x7f, r == 0xfeff, r >= 0xfe00 && r <= 0xfe0f, r >= 0x200b && r <= 0x200f:
		default:
			out = append(out, text[i:i+size]...)
		}
		i += size
	}
	return out
}

// escapeLength measures the terminal escape sequence that text starts with.
func escapeLength(text []byte) int {
	switch at(text, 1) {
	case '(':
		return min(3, len(text))
	case '[':
		return min(3+slices.IndexFunc(text[2:], func(c byte) bool { return c < ' ' || c >= '@' }), len(text))
	}
	return 1
}
