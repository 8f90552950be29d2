package instance

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// decode returns the text of a file in UTF-8 or UTF-16, without its byte-order
// mark. UTF-16 with no mark shows in its first character, which is ASCII in
// every form. Bytes of another encoding stay as they are: they do no harm in a
// comment, and are refused anywhere else.
func decode(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data) < 2:
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		order = binary.BigEndian
	}
	if order == nil {
		return strings.TrimPrefix(string(data), byteOrderMark)
	}
	units := make([]uint16, len(data)/2, len(data)/2+1)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	if len(data)%2 == 1 {
		units = append(units, utf8.RuneError)
	}
	return strings.TrimPrefix(string(utf16.Decode(units)), byteOrderMark)
}

const byteOrderMark = "\ufeff"

// position returns the line and the column, both from 1, of a place in text.
// A line ends at LF, CRLF or a lone CR.
func position(text string, at int) (line, column int) {
	before := text[:at]
	line = 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	return line, 1 + utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])
}
