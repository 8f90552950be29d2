package instance

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns the text of a file without its byte-order mark. Dropping NULs also
// reads ASCII that was saved as UTF-16 with no mark. Bytes of another encoding stay as
// they are: they do no harm in a comment, and are refused anywhere else.
func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(string(text), "\x00", ""), err
}

// position returns the line and the column, both from 1, of a place in text.
// A line ends at LF, CRLF or a lone CR.
func position(text string, at int) (line, column int) {
	before := text[:at]
	line = 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return line, 1 + utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])
}
