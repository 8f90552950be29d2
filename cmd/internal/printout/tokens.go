package printout

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a piece of a sentence.
type token struct {
	kind    tokenKind
	text    string
	meaning meaning // of a word
}

type tokenKind byte

const (
	word    tokenKind = iota
	integer           // with any marks that group its digits
	decimal           // also a time of day, a date or a version
	assign            // ":", "=" or an arrow
	stop              // the end of a clause, or a board
)

// value gives the number, or nil if it has a fraction. A point
// before each three digits groups them, since a count has no fraction.
func (t token) value() *big.Int {
	digits := strings.TrimSuffix(t.text, ".0")
	if t.kind == decimal && groupedEnd([]byte(digits), 0, '.') != len(digits) {
		return nil
	}
	value, ok := new(big.Int).SetString(strings.Map(func(r rune) rune {
		if strings.ContainsRune(",._' ", r) {
			return -1
		}
		return r
	}, digits), 10)
	if !ok {
		return nil
	}
	return value
}

func (t token) is(n int) bool { return t.kind == integer && t.text == strconv.Itoa(n) }

func (t token) isTimes() bool { return t.text == "x" || t.text == "×" }

// A tokenizer splits lines into tokens, and remembers the words that it has met.
type tokenizer struct {
	tokens []token
	words  map[string]token
}

// maxTokens bounds the work on a line that is mostly data.
const maxTokens = 200

// split returns tokens that are valid until the next call.
func (z *tokenizer) split(text []byte, n int) []token {
	z.tokens = z.tokens[:0]
	for i := 0; i < len(text) && len(z.tokens) < maxTokens; {
		r, size := utf8.DecodeRune(text[i:])
		end := i + size
		switch {
		case isDigit(text[i]):
			var t token
			t, end = numberAt(text, i, n)
			z.tokens = append(z.tokens, t)
		case unicode.IsLetter(r):
			end = letterEnd(text, i)
			z.add(text[i:end])
			if string(text[end:min(end+3, len(text))]) == "(s)" {
				end += 3
			}
		case strings.ContainsRune("#%№×", r):
			z.add(text[i:end])
		case r == '*' && isDigit(at(text, i-1)) && isDigit(at(text, end)):
			z.add([]byte("x"))
		case r == ':', r == '=', r == '>', r == '→', r == '?':
			z.mark(assign)
		case r == taken, r == ',', r == ';', r == '(', r == '[', r == '|', r == '!', r == '.' && !isAbbreviation(z.tokens):
			z.mark(stop)
		}
		i = end
	}
	return z.tokens
}

// isAbbreviation reports whether a point after tokens belongs to "No." or "Nr.".
func isAbbreviation(tokens []token) bool {
	return len(tokens) > 0 && tokens[len(tokens)-1].meaning == serial
}

// letterEnd finds the end of a word, or of a part of one such as "solutionCount".
func letterEnd(text []byte, i int) int {
	for lower := false; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if !unicode.IsLetter(r) && !unicode.IsMark(r) || lower && unicode.IsUpper(r) {
			break
		}
		lower, i = unicode.IsLower(r), i+size
	}
	return i
}

func (z *tokenizer) add(text []byte) {
	t, ok := z.words[string(text)]
	if !ok {
		if len(z.words) > 1<<12 || z.words == nil {
			z.words = map[string]token{}
		}
		lower := string(bytes.ToLower(text))
		t = token{word, lower, meaningOf(lower)}
		z.words[string(text)] = t
	}
	z.tokens = append(z.tokens, t)
}

func (z *tokenizer) mark(kind tokenKind) {
	if last := len(z.tokens) - 1; last >= 0 && z.tokens[last].kind != kind {
		z.tokens = append(z.tokens, token{kind: kind})
	}
}

// numberAt reads the number that starts at text[i].
func numberAt(text []byte, i, n int) (t token, end int) {
	value, end, whole := integerAt(text, i)
	plain := digitsEnd(text, i)
	if exponent := at(text, end+2); at(text, end)|0x20 == 'e' && at(text, end+1) == '+' && isDigit(exponent) && digitsEnd(text, end+2) <= end+4 {
		end = digitsEnd(text, end+2) // a count kept in a float, as in 1.4772512e+07
		if exact, ok := new(big.Rat).SetString(string(text[i:end])); ok && exact.IsInt() {
			return token{kind: integer, text: exact.Num().String()}, end
		}
		return token{kind: decimal, text: string(text[i:end])}, end
	}
	if groupedEnd(text, i, '.') > plain+4 {
		return token{kind: integer, text: string(text[i:end])}, end
	}
	for _, mark := range []byte(",_' ") {
		// A space after n sets the columns of a table apart.
		if grouped := groupedEnd(text, i, mark); grouped > plain && !inSeries(text, i, mark) && (mark != ' ' || value != n) {
			return token{kind: integer, text: string(text[i:grouped])}, grouped
		}
	}
	if end-plain > 2 {
		whole = false // "0.000" is a time
	}
	for dashes := bytes.Count(text[i:min(i+10, len(text))], []byte("-")); isDigit(at(text, end+1)) &&
		(text[end] == ':' && digitsEnd(text, end+1) == end+3 && at(text, end+3) == ':' || !whole && text[end] == ':' || text[end] == '-' && dashes > 1); {
		_, end, _ = integerAt(text, end+1)
		whole = false
	}
	if t = (token{kind: integer, text: string(text[i:min(end, i+maxSentence)])}); !whole {
		t.kind = decimal
	}
	if value < 0 {
		t.text = "-" + t.text
	}
	return t, end
}

// inSeries reports whether the number at text[i] follows another and mark.
func inSeries(text []byte, i int, mark byte) bool {
	return at(text, i-1) == mark && isDigit(at(text, i-2))
}

func digitsEnd(text []byte, i int) int {
	for isDigit(at(text, i)) {
		i++
	}
	return i
}

// groupedEnd finds the end of a number such as "14,200", with mark before each
// three digits. It gives i if other digits follow, as in the row "10,724,0.002".
func groupedEnd(text []byte, i int, mark byte) int {
	end := digitsEnd(text, i)
	if end-i > 3 || at(text, i) == '0' {
		return i
	}
	for groups := 0; at(text, end) == mark && digitsEnd(text, end+1) == end+4 && groups < 20; groups++ {
		end += 4
	}
	if next := at(text, end); (next == mark && mark != ' ' || next == '.') && isDigit(at(text, end+1)) {
		return i
	}
	return end
}
