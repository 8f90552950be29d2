package instance

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

type kind int

const (
	end     kind = iota
	word         // a name, a keyword or a directive
	numeral      // starts with a digit or a sign, and may yet be no whole number
	quoted       // with its quotes
	mark         // ".." or any one other character
)

type token struct {
	kind kind
	text string
	at   int32
}

// is reports whether the token is the given word, in any case, or mark.
func (t token) is(text string) bool { return strings.EqualFold(t.text, text) }

func (t token) String() string {
	const longest = 24
	switch {
	case t.kind == end:
		return "the end of the file"
	case len(t.text) > longest:
		return strconv.Quote(t.text[:longest]) + "..."
	}
	return strconv.Quote(t.text)
}

// A number keeps its place, because the size that it must fit may come later.
type number struct{ value, at int32 }

type pair [2]number

// A scanner cuts any of the forms into tokens, and keeps the first error. After
// an error it is at the end for good, so that every loop over it stops.
type scanner struct {
	text  string
	token token // the next to be taken
	rest  int   // where the text after that token starts
	err   error

	unnested bool // the comments of this file have been found not to nest
}

func newScanner(text string) *scanner {
	s := &scanner{text: text}
	s.take()
	return s
}

func (s *scanner) failAt(at int32, format string, args ...any) {
	if s.err == nil {
		line, column := position(s.text, int(at))
		s.err = fmt.Errorf("line %d, column %d: %w", line, column, fmt.Errorf(format, args...))
	}
	s.rest = len(s.text)
	s.token = token{end, "", int32(s.rest)}
}

// want fails at the next token, and says what should have been there.
func (s *scanner) want(what string) { s.failAt(s.token.at, "want %s, found %v", what, s.token) }

func (s *scanner) more() bool { return s.token.kind != end }

// accept takes the next token if it is the given one.
func (s *scanner) accept(text string) bool {
	found := s.token.is(text)
	if found {
		s.take()
	}
	return found
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.want(strconv.Quote(text))
	}
}

// peek returns the token after the next.
func (s *scanner) peek() token {
	ahead := *s
	ahead.take()
	return ahead.token
}

// number reads a whole number, also as data tools export it: "28" or 28.0.
func (s *scanner) number() number {
	t := s.token
	digits := t.text
	if t.kind == quoted {
		digits = digits[1 : len(digits)-1]
	}
	value, err := strconv.ParseInt(strings.TrimSuffix(digits, ".0"), 10, 32)
	switch {
	case err == nil:
		s.take()
	case t.kind == numeral && strings.Trim(t.text[1:], "0123456789") == "":
		s.failAt(t.at, "the number %v is too large for any board", t)
	default:
		s.want("a whole number")
	}
	return number{int32(value), t.at}
}

// take returns the next token and moves on.
func (s *scanner) take() token {
	taken := s.token
	s.skipBlanks()
	kind, length := measure(s.text[s.rest:])
	s.token = token{kind, s.text[s.rest:][:length], int32(s.rest)}
	s.rest += length
	return taken
}

// measure returns the kind and length of the token that text starts with.
func measure(text string) (kind, int) {
	if text == "" {
		return end, 0
	}
	digitAt := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	length := 1
	switch first := text[0]; {
	case digitAt(0), (first == '-' || first == '+') && digitAt(1):
		// 1.5 and 1e3 are one token, so that neither is read as 1.
		pointAt := func(i int) bool { return digitAt(i+1) && text[i] == '.' }
		for digitAt(length) || letterAt(text, length) || pointAt(length) {
			length++
		}
		return numeral, length
	case letterAt(text, 0), first == '#':
		for digitAt(length) || letterAt(text, length) {
			length++
		}
		return word, length
	case first == '"':
		for ; length < len(text) && text[length] != '\n'; length++ {
			switch text[length] {
			case '\\':
				length++
			case '"':
				return quoted, length + 1
			}
		}
	case strings.HasPrefix(text, ".."):
		return mark, 2
	}
	_, length = utf8.DecodeRuneInString(text)
	return mark, length
}

func letterAt(text string, i int) bool {
	return i < len(text) && (text[i] == '_' || 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z')
}

// skipBlanks passes over space and comments. No form gives a meaning to another
// form's comment marks, so all are allowed everywhere.
func (s *scanner) skipBlanks() {
	for s.rest < len(s.text) {
		text := s.text[s.rest:]
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case isBlank(r) && r != '\x1a', text == "\x1a": // DOS ends a file with Ctrl-Z
			s.rest += size
		case strings.HasPrefix(text, "%*"):
			s.skipNestedComment()
		case strings.HasPrefix(text, "/*"):
			s.skipComment("*/")
		case r == '$', r == '%', r == '#' && !letterAt(text, 1), strings.HasPrefix(text, "//"):
			s.skipLine()
		default:
			return
		}
	}
}

func (s *scanner) skipLine() {
	if length := strings.IndexAny(s.text[s.rest:], "\r\n"); length >= 0 {
		s.rest += length
	} else {
		s.rest = len(s.text)
	}
}

// skipNestedComment passes over ASP's %* ... *%. If the ones inside are never closed, it ends at the first *%.
func (s *scanner) skipNestedComment() {
	for at, depth := s.rest, 0; at < len(s.text) && !s.unnested; at++ {
		switch {
		case strings.HasPrefix(s.text[at:], "%*"):
			at, depth = at+1, depth+1
		case strings.HasPrefix(s.text[at:], "*%"):
			at, depth = at+1, depth-1
			if depth == 0 {
				s.rest = at + 1
				return
			}
		}
	}
	s.unnested = true
	s.skipComment("*%")
}

func (s *scanner) skipComment(closer string) {
	length := strings.Index(s.text[s.rest+2:], closer)
	if length < 0 {
		s.failAt(int32(s.rest), "this comment is never closed by %s", closer)
		return
	}
	s.rest += 2 + length + len(closer)
}
