package instance

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The glyphs of a drawn board.
const (
	openGlyphs    = "._"
	blockedGlyphs = "*#Xx"
	placedGlyphs  = "Qq"
)

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a' }

// isDrawing reports whether text is mostly glyphs or starts with two lines of one width,
// and lacks the brackets or the equals sign that another form has.
func isDrawing(text string) bool {
	const examined = 4 << 10
	glyphs, others := 0, 0
	for _, r := range text[:min(len(text), examined)] {
		if strings.ContainsRune(openGlyphs+blockedGlyphs+placedGlyphs, r) {
			glyphs++
		} else if !isBlank(r) {
			others++
		}
	}
	rows := drawnRows(text[:min(len(text), examined)])
	alike := len(rows) > 1 && rows[0].width == rows[1].width
	mostlyGlyphs := glyphs > 0 && glyphs >= others
	return (mostlyGlyphs || alike) && !strings.ContainsAny(text, "[({=")
}

// A drawnRow is a line that is not blank.
type drawnRow struct {
	at    int32
	text  string
	width int
}

func drawnRows(text string) (rows []drawnRow) {
	for at := 0; at < len(text); {
		line := text[at:]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		row := drawnRow{at: int32(at), text: line}
		for _, r := range line {
			if !isBlank(r) {
				row.width++
			}
		}
		at += len(line) + 1
		if row.width > 0 {
			rows = append(rows, row)
		}
		if len(rows) > maxDrawingRows {
			break
		}
	}
	return rows
}

// maxDrawingRows is more than a square board in MaxBytes can have.
const maxDrawingRows = 1 << 14

// readDrawing reads a row in each line, perhaps under a line with n.
func readDrawing(s *scanner) Instance {
	rows := drawnRows(s.text)
	n, err := strconv.Atoi(strings.TrimFunc(rows[0].text, isBlank))
	switch {
	case err == nil:
		rows = rows[1:]
	case slices.ContainsFunc(rows, func(r drawnRow) bool { return r.width == len(rows) }):
		n = len(rows)
	default:
		n = rows[0].width
	}
	in := Instance{N: n}
	for i, row := range rows {
		if i >= n {
			s.failAt(row.at, "the %d by %[1]d board has ended: a file holds one board, with nothing after it", n)
		}
		readDrawnRow(s, &in, int32(i), row)
		if s.err != nil {
			return Instance{}
		}
	}
	if len(rows) != n {
		lastMark := int32(len(strings.TrimRightFunc(s.text, isBlank)))
		s.failAt(lastMark, "the board ends after %d of its %d rows", len(rows), n)
	}
	return in
}

func readDrawnRow(s *scanner, in *Instance, row int32, drawn drawnRow) {
	square, end := Square{Row: row}, drawn.at
	for offset, glyph := range drawn.text {
		at := drawn.at + int32(offset)
		switch {
		case isBlank(glyph):
			continue
		case strings.ContainsRune(blockedGlyphs, glyph):
			in.Blocked = append(in.Blocked, square)
		case strings.ContainsRune(placedGlyphs, glyph):
			in.Placed = append(in.Placed, square)
		case !strings.ContainsRune(openGlyphs, glyph):
			const glyphs = ". or _ for an open one, *, # or X for a blocked one, and Q for a queen"
			s.failAt(at, "%q is no square: use %s", glyph, glyphs)
			return
		}
		square.Col++
		if int(square.Col) <= in.N {
			end = at + int32(utf8.RuneLen(glyph))
		}
	}
	if drawn.width != in.N {
		s.failAt(end, "this row has %d squares, but the board is %d by %[2]d", drawn.width, in.N)
	} else if len(in.Blocked)+len(in.Placed) > maxSquares {
		s.failAt(drawn.at, "%w", limitf("an instance may mark up to %d squares", maxSquares))
	}
}
