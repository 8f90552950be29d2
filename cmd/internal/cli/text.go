package cli

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes the characters of s that a terminal would obey or hide.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// CSVCell keeps a spreadsheet from running a cell as a formula, and a terminal from obeying it.
func CSVCell(cell string) string {
	cell = Printable(cell)
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
