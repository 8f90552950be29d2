package printout

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a number, a mark of punctuation, or a run of one symbol.
type token struct {
	start, end int32 // in the text of its page
	line       int32 // from the first of its page
	value      int32 // of an integer
	kind       kind
}

// A kind is a bit, so that several make a set.
type kind uint16

const (
	newline kind = 1 << iota
	word
	integer // 3, -1 or 2.0
	decimal // a number with a fraction or an exponent, a date or a time of day
	opener
	closer
	quote
	bar
	comma // or a semicolon
	slash // or a line break in a quoted string
	label // the colon, equals sign, question mark or arrow that ends a label or a prompt
	symbol
	claimed // stands for what a reader has explained

	number      = integer | decimal
	content     = word | number | claimed
	punctuation = newline | opener | closer | quote | bar | comma | slash | label | claimed
)

var asciiKinds = [utf8.RuneSelf]kind{
	'\n': newline, '[': opener, '(': opener, '{': opener, ']': closer, ')': closer, '}': closer,
	'"': quote, '\'': quote, '|': bar, ',': comma, ';': comma, '/': slash,
}

// tokenize cuts the page into tokens. The frame of a line is part of the newline before it.
func (p *page) tokenize(f *frame) {
	const numpyInteger = "np.int64("
	tokens, text := p.tokens[:0], p.text
	var line int32
	for i := p.start; i < len(text); {
		c := text[i]
		if c == ' ' || c == '\t' {
			i++
			continue
		}
		t, end := token{start: int32(i), line: line, kind: symbol}, i+1
		r, size := rune(c), 1
		if c >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[i:])
		}
		switch {
		case c < utf8.RuneSelf && asciiKinds[c] != 0:
			t.kind = asciiKinds[c]
			if c == '\n' {
				line++
				if end < len(text) {
					end += f.size(text[end:])
				}
			}
		case isDigit(c), c == '-' && isDigit(at(text, end)) && !joinsOn(at(text, i-1)):
			t.kind, t.value, end = numberAt(text, i)
		case c == 'n' && bytes.HasPrefix(text[i:], []byte(numpyInteger)) && isDigit(at(text, i+len(numpyInteger))):
			t.kind, t.value, end = numberAt(text, i+len(numpyInteger))
			end = min(end+len(")"), len(text))
		case isLetter(c), c >= utf8.RuneSelf && unicode.IsLetter(r):
			t.kind, end = word, wordEnd(text, i)
		case c == '\\' && at(text, end) == 'n':
			t.kind, end = slash, i+2
		case (c == ':' || c == '=' || c == '?' || c == '>') && endsLabel(tokens, text, i):
			t.kind = label
		case size > 1 && strings.ContainsRune("│┃║┆┊", r):
			t.kind, end = bar, i+size
		case size > 1:
			end = i + size
		default:
			for at(text, end) == c {
				end++
			}
		}
		t.end, i = int32(end), end
		tokens = append(tokens, t)
	}
	p.tokens = tokens
}

// joinsOn reports whether a dash after c joins two things, and so is no sign.
func joinsOn(c byte) bool {
	return isDigit(c) || isLetter(c) || c < utf8.RuneSelf && asciiKinds[c] == closer
}

// endsLabel tells the mark at text[i] in "Row 1:", "n?" or "->" from a square drawn with it.
func endsLabel(before []token, text []byte, i int) bool {
	if len(before) == 0 {
		return false
	}
	t := before[len(before)-1]
	switch last := text[t.end-1]; {
	case text[i] == '>' && int(t.end) == i && (last == '-' || last == '='):
		return true
	case t.kind == quote:
		return text[i] == ':' && len(before) > 1 && before[len(before)-2].kind&(word|number) != 0
	default:
		return t.kind&(word|number|closer) != 0 && last != 'Q'
	}
}

// wordEnd finds the end of a word, or of a part of one such as "solutionCount".
func wordEnd(text []byte, i int) int {
	for lower := false; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if !unicode.IsLetter(r) && (size == 1 || !unicode.IsMark(r)) || lower && unicode.IsUpper(r) {
			break
		}
		lower, i = unicode.IsLower(r), i+size
	}
	return i
}

// farOff stands for every number too large to be a square.
const farOff = 999_999_999

// numberAt reads the number whose sign or first digit is text[i].
func numberAt(text []byte, i int) (k kind, value int32, end int) {
	k, end = integer, i
	if text[i] == '-' {
		end++
	}
	for ; isDigit(at(text, end)); end++ {
		value = min(min(value, farOff/10+1)*10+int32(text[end]-'0'), farOff)
	}
	if text[i] == '-' {
		value = -value
	}
	if next := at(text, end); next <= ',' || next == ']' { // the usual case, which must be quick
		return k, value, end
	}
	// twoMore reports whether mark and two digits follow twice.
	twoMore := func(mark byte) bool {
		isGroup := func(start int) bool { return at(text, start) == mark && digitsEnd(text, start+1) == start+3 }
		return isGroup(end) && isGroup(end+3)
	}
	if twoMore(':') || end-i == 4 && (twoMore('-') || twoMore('/')) {
		k, end = decimal, end+6
	}
	whole := end
	for at(text, end) == '.' && isDigit(at(text, end+1)) {
		end = digitsEnd(text, end+1)
	}
	if len(bytes.Trim(text[whole:end], ".0")) > 0 {
		k = decimal
	}
	if at(text, end)|0x20 == 'e' {
		next := at(text, end+1)
		isSigned := (next == '+' || next == '-') && isDigit(at(text, end+2))
		if isSigned || isDigit(next) && end > whole {
			k, end = decimal, digitsEnd(text, end+2)
		}
	}
	return k, value, end
}

func digitsEnd(text []byte, i int) int {
	for isDigit(at(text, i)) {
		i++
	}
	return i
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// at gives text[i], or 0 outside text.
func at(text []byte, i int) byte {
	if uint(i) >= uint(len(text)) {
		return 0
	}
	return text[i]
}
