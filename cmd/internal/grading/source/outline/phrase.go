package outline

import (
	"slices"
	"strings"
)

// A phrase is a run of tokens, such as the head of a function.
type phrase []lexeme

// at returns the text of a token, or "" past either end.
func (p phrase) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].text
}

func (p phrase) has(texts ...string) bool {
	return slices.ContainsFunc(p, func(l lexeme) bool { return slices.Contains(texts, l.text) })
}

// after returns the token that follows the first with the given text.
func (p phrase) after(text string) string {
	at := slices.IndexFunc(p, func(l lexeme) bool { return l.text == text })
	if at < 0 {
		return ""
	}
	return p.at(at + 1)
}

func (p phrase) joined() string {
	var text strings.Builder
	for _, l := range p {
		text.WriteString(l.text)
	}
	return text.String()
}

// indexOutside returns where the first of the texts stands outside all round and square brackets, or -1.
func (p phrase) indexOutside(texts ...string) int {
	depth := 0
	for i, l := range p {
		if depth == 0 && slices.Contains(texts, l.text) {
			return i
		}
		switch l.text {
		case "(", "[":
			depth++
		case ")", "]":
			depth = max(0, depth-1)
		}
	}
	return -1
}

// afterGroup returns what follows the group in brackets that p starts with.
func (p phrase) afterGroup(opener, closer string) phrase {
	if p.at(0) != opener {
		return p
	}
	depth := 0
	for i, l := range p {
		switch l.text {
		case opener:
			depth++
		case closer:
			depth--
		}
		if depth == 0 {
			return p[i+1:]
		}
	}
	return nil
}

func (p phrase) withoutTypeParameters() phrase { return p.afterGroup("<", ">") }

// withoutAnnotations drops what may stand in a head and have brackets, without being a part of its signature.
func (p phrase) withoutAnnotations() (kept phrase) {
	for len(p) > 0 {
		switch first := p.at(0); {
		case first == "@" && len(p) > 1 && p.at(1) != "interface":
			p = p[2:].afterGroup("(", ")")
		case first == "#" && p.at(1) == "!":
			p = p[2:].afterGroup("[", "]")
		case first == "#":
			p = p[1:].afterGroup("[", "]")
		case first == "template":
			p = p[1:].withoutTypeParameters()
		case slices.Contains([]string{"__attribute__", "__declspec", "alignas", "decltype", "pub"}, first):
			p = p[1:].afterGroup("(", ")")
		case p.at(1) == ":" && slices.Contains([]string{"public", "protected", "private"}, first):
			p = p[2:]
		default:
			kept = append(kept, p[0])
			p = p[1:]
		}
	}
	return kept
}

// parenthesised splits what stands in the first round brackets at its commas, and also returns what follows.
func (p phrase) parenthesised() (items []phrase, after phrase) {
	for len(p) > 0 && p.at(0) != "(" {
		p = p[1:].withoutTypeParameters()
	}
	after = p.afterGroup("(", ")")
	if len(p)-len(after) < len("()") {
		return nil, after
	}
	inside := p[1 : len(p)-len(after)-1]
	start, depth := 0, 0
	for i, l := range inside {
		switch l.text {
		case "(", "[", "{", "<":
			depth++
		case ")", "]", "}", ">":
			depth--
		case ",":
			if depth == 0 {
				items = append(items, inside[start:i])
				start = i + 1
			}
		}
	}
	if start < len(inside) {
		items = append(items, inside[start:])
	}
	return items, after
}

// qualifiedNames returns each longest name such as a.b.C.
func (p phrase) qualifiedNames() (names []string) {
	for start := 0; start < len(p); {
		end := start + 1
		for p[start].kind == word && p.at(end) == "." && end+1 < len(p) && p[end+1].kind == word {
			end += 2
		}
		if end > start+1 {
			names = append(names, p[start:end].joined())
		}
		start = end
	}
	return names
}
