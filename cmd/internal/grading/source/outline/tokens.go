package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A syntax is one of the languages that are read from tokens.
type syntax int

const (
	cFamily syntax = iota
	java
	rust
)

type lexemeKind int

const (
	word      lexemeKind = iota // a name or a keyword
	literal                     // a number, a string or a character
	symbol                      // one character, or "::" or "->"
	directive                   // a line for the C preprocessor
	blank                       // white space or a comment
)

type lexeme struct {
	kind   lexemeKind
	text   string
	offset int
}

func (l lexeme) end() int { return l.offset + len(l.text) }

// lex splits a text into its tokens, and drops comments. What is never closed runs to the end of the text.
func (s syntax) lex(text string) (all []lexeme) {
	for offset := 0; offset < len(text); {
		kind, length := s.next(text[offset:])
		if kind != blank {
			all = append(all, lexeme{kind, text[offset : offset+length], offset})
		}
		offset += length
	}
	return all
}

func (s syntax) next(text string) (kind lexemeKind, length int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(first):
		return blank, size
	case strings.HasPrefix(text, "//"):
		return blank, s.lineLength(text)
	case strings.HasPrefix(text, "/*"):
		return blank, s.commentLength(text)
	case first == '#' && s == cFamily:
		return directive, directiveLength(text)
	case s == java && strings.HasPrefix(text, `"""`):
		return literal, quotedLength(text, `"""`, true)
	case first == '"':
		return literal, quotedLength(text, `"`, s == rust)
	case first == '\'' && (s != rust || isRustCharacter(text)):
		return literal, quotedLength(text, "'", false)
	case unicode.IsDigit(first):
		return literal, s.numberLength(text)
	case isInWord(first):
		return s.wordOrRawString(text)
	case strings.HasPrefix(text, "::"), strings.HasPrefix(text, "->"):
		return symbol, 2
	}
	return symbol, size
}

func isInWord(c rune) bool {
	return c == '_' || c == '$' || unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c)
}

func lengthWhile(text string, holds func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, holds))
}

// lengthThrough gives the length up to the end of the first closer that starts at or after from.
func lengthThrough(text string, from int, closer string) int {
	at := strings.Index(text[from:], closer)
	if at < 0 {
		return len(text)
	}
	return from + at + len(closer)
}

// continuation gives the length of a backslash and a line break at the start of the text, or 0.
func continuation(text string) int {
	for _, joint := range []string{"\\\n", "\\\r\n"} {
		if strings.HasPrefix(text, joint) {
			return len(joint)
		}
	}
	return 0
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

func (s syntax) lineLength(text string) (length int) {
	for length < len(text) && !endsLine(text[length]) {
		if s == cFamily {
			length += max(1, continuation(text[length:]))
		} else {
			length++
		}
	}
	return length
}

// commentLength nests comments in Rust alone.
func (s syntax) commentLength(text string) int {
	if s != rust {
		return lengthThrough(text, len("/*"), "*/")
	}
	for at, depth := 0, 0; at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], "/*"):
			depth++
			at++
		case strings.HasPrefix(text[at:], "*/"):
			depth--
			at++
		}
		if depth == 0 {
			return at + 1
		}
	}
	return len(text)
}

// directiveLength goes by tokens, since a comment that opens in a directive may close on a later line.
func directiveLength(text string) int {
	length := len("#")
	for length < len(text) && !endsLine(text[length]) {
		step := continuation(text[length:])
		switch {
		case text[length] == '#':
			step = 1
		case step == 0:
			_, step = cFamily.next(text[length:])
		}
		length += step
	}
	return length
}

func quotedLength(text, quote string, spansLines bool) int {
	for at := len(quote); at < len(text); {
		switch {
		case text[at] == '\\':
			at += max(2, continuation(text[at:]))
		case strings.HasPrefix(text[at:], quote):
			return at + len(quote)
		case text[at] == '\n' && !spansLines:
			return at
		default:
			at++
		}
	}
	return len(text)
}

// isRustCharacter tells 'a' from the lifetime 'a.
func isRustCharacter(text string) bool {
	first, size := utf8.DecodeRuneInString(text[1:])
	return first == '\\' || strings.HasPrefix(text[1+size:], "'")
}

// numberLength takes in the quotes of 1'000'000.
func (s syntax) numberLength(text string) int {
	return lengthWhile(text, func(c rune) bool { return isInWord(c) || c == '\'' && s == cFamily })
}

func (s syntax) wordOrRawString(text string) (lexemeKind, int) {
	length := lengthWhile(text, isInWord)
	rest := text[length:]
	switch text[:length] {
	case "R", "LR", "uR", "UR", "u8R":
		const longestMark = 16
		open := strings.IndexByte(rest[:min(len(rest), longestMark+len(`"(`))], '(')
		if s == cFamily && strings.HasPrefix(rest, `"`) && open > 0 {
			return literal, lengthThrough(text, length+open, ")"+rest[1:open]+`"`)
		}
	case "r", "br", "cr":
		hashes := lengthWhile(rest, func(c rune) bool { return c == '#' })
		if s == rust && strings.HasPrefix(rest[hashes:], `"`) {
			return literal, lengthThrough(text, length+hashes+1, `"`+rest[:hashes])
		}
	}
	return word, length
}
