package printout

import (
	"bytes"
	"slices"
	"strconv"
)

// A frame is what stands around the answer in the lines of a text: a logger's
// prefix, a prompt, and a table's header and index column. No form ever sees it.
type frame struct {
	n, line int
	stamped bool   // one of the first lines has a prefix, so any may
	index   []byte // that the next row of a table starts with
}

// examined is how many lines show whether a text has a frame.
const examined = 64

const (
	date  = `(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d/\d\d/\d{4}|[IWE]\d{4}|[A-Z][a-z]{2} [ \d]\d)`
	clock = `\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:?\d\d| [AP]M)?`
	level = `(?:[\w.]+ - )?(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR)(?::[\w.]+:| +[\w.]+ -)? *` +
		`|\[(?:debug|info|warn|warning)\]`
	field = `(?:\[\w+\] )?(?:time=|level=)?"?\[?(?:(?:` + date + `[ T])?` + clock + `|` + level + `)\]?"?`

	logFields = `^((?:` + field + `(?: ?[-|] |: ?| ?)(?:msg=|\w+\.\w+:\d+[:\]] )?)+)`

	// R's index of a line's first value, of a matrix's row or of its columns.
	indexOfR = `^( *\[\d+,\]|(?: *\[,\d+\])+$|\[1\] )(?:$| *[\d"TF])`

	askingVerb = `\b(?:enter|input|type|give|choose|select|press|do you|` +
		`ingrese|introduce|introduzca|digite|entrez|inserisci)\b|введите|输入|輸入|入力|입력`
	asks        = `(?i)^([^\d\[]*?(?:` + askingVerb + `)`
	wordsOfSize = `(?: (?:size|queens?|board|value|number|no|of|the|n))+`
	rangeOfSize = `(?: ?\([^)]*\)| (?:between \d+ and|from \d+ to|at least|greater than) \d+)?`
)

var (
	prefix = compile(logFields + `|` + indexOfR)

	// A prompt ends in a mark, or else with its last word for the size.
	prompts = [...]expression{
		compile(asks + `(?:\([^)]*\)|\[[\d -]*\]|[<>]=? ?\d|[^:?\t=>])*(?:[:?=>]+-?(?: \([^)]*\):)? ?|\t))`),
		compile(asks + `[a-z ]*?` + wordsOfSize + rangeOfSize + ` ?)`),
		compile(`^((?i:[a-z ]*\b(?:n|size|width|queens)) ?(?:[a-z ]*\? ?|[:=] ?))[^a-z\d]*$`),
		compile(`^((?i:(?:how many |board )?(?:n|size|width|queens))\? ?)`),
	}
	notPrompt = compile(`(?i)solution|total|count|error|exception`)

	// The two words after a number, or the one before it where brackets set it off.
	wordsOfNumber = compile(`\d (\pL+)(?: (\pL+))?|(\pL+) \(\d+\)|\((\pL+)[: =]+\d`)

	// A line that may number a table's columns, and the index that starts a line of numbers below it.
	tableStart = compile(`^(?:[A-Za-z]*[,;]|[ \t]+)(?:[A-Za-z_]*\d+[,; \t]*)+\n *(\d+)([\d,; \t]+)(?:\n|$)`)
)

// size measures the frame at the start of text, which starts the next line.
func (f *frame) size(text []byte) int {
	f.line++
	start := text[:min(len(text), len("Enter"))]
	mayPrompt := f.line <= examined || string(start) == "Enter" || string(start) == "Press" || string(start) == "Do yo"
	if !f.stamped && f.index == nil && !mayPrompt {
		return 0
	}
	line, _, _ := bytes.Cut(text, []byte("\n"))
	if f.startsTable(line, text) {
		return len(line)
	}
	if size := f.indexSize(line); size > 0 {
		return size
	}
	size := 0
	if f.stamped || f.line <= examined {
		if match := prefix().FindSubmatch(line[:min(len(line), maxQuoted)]); match != nil {
			f.stamped, size = true, len(match[1])+len(match[2])
		}
	}
	if mayPrompt {
		size += promptsSize(line[size:])
	}
	return size
}

// startsTable reports whether a line, with which text starts, numbers the columns of a table that has an index.
func (f *frame) startsTable(line, text []byte) bool {
	if f.n >= 3 && (len(line) < 2*f.n || bytes.IndexByte(line, '2') <= 0) {
		return false
	}
	table := tableStart().FindSubmatch(text)
	if table == nil || !isRuler(line, f.n) || len(integers(table[2])) != f.n {
		return false
	}
	f.index = slices.Clone(table[1])
	return true
}

// indexSize measures the index of a line that is the next row of a table, with the mark after it.
func (f *frame) indexSize(line []byte) int {
	row, ok := bytes.CutPrefix(bytes.TrimLeft(line, " "), f.index)
	if f.index == nil || !ok || len(row) == 0 || isDigit(row[0]) || len(integers(row)) < f.n {
		return 0
	}
	f.index = strconv.AppendInt(f.index[:0], int64(integers(f.index)[0]+1), 10)
	return len(line) - len(row) + 1
}

// promptsSize measures the prompts with which a line starts.
func promptsSize(line []byte) (size int) {
	for i := 0; i < len(prompts); i++ {
		match := prompts[i]().FindSubmatch(line[size:min(len(line), size+maxQuoted)])
		if match != nil && !notPrompt().Match(match[1]) && !countsSomething(match[1]) {
			size, i = size+len(match[1]), -1 // another may follow
		}
	}
	return size
}

// countsSomething reports whether a prompt may state a total, as "Press Enter to see all 92 ways:" does.
func countsSomething(prompt []byte) bool {
	for _, match := range wordsOfNumber().FindAllSubmatch(prompt, -1) {
		next := classOf(match[1])
		if next == "good" || next == "unique" {
			next = classOf(match[2])
		}
		if namesCount(next) || namesCount(classOf(match[3])) || namesCount(classOf(match[4])) {
			return true
		}
	}
	return false
}

func integers(text []byte) (numbers []int) {
	for digits := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(string(digits)) // one that is too large becomes the largest
		numbers = append(numbers, number)
	}
	return numbers
}

// isRuler reports whether a text has n numbers, which count up from 0 or 1, or down to there.
func isRuler(text []byte, n int) bool {
	numbers := integers(text)
	if len(numbers) > 1 && numbers[0] > numbers[1] {
		slices.Reverse(numbers)
	}
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return len(numbers) == n && n > 0 && numbers[0] <= 1
}
