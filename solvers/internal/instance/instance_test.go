package instance

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const byteOrderMark = "\ufeff"

var (
	open       = Instance{N: 8}
	completion = Instance{N: 8, Placed: []Square{{3, 1}, {4, 0}}}
	blocked    = Instance{N: 4, Blocked: []Square{{0, 0}, {3, 1}, {3, 2}}}
	excluded   = Instance{N: 4, ListsDiagonals: true, Diagonals: []Diagonal{{6, true}, {1, false}}}
)

//nolint:lll // a table
var good = []struct {
	text string
	want Instance
}{
	{"letting n = 8\nletting init = [[3, 1], [4, 0]]\n", completion},
	{"language ESSENCE' 1.0\n$ letting n = 9\nletting init be [[3,1],\n[4,0],\n] $ é\nletting n be 8", completion},
	{"language Essence 1.3\nletting n be 8\nletting init be [[3, 1; int(1..2)], [4, 0; int(1..2)]; int(1..2)]", completion},
	{"n =  4\nnumdiags =  2\ndiags =  [[6, 1], [1, 0]]\n", excluded},
	{"% by hand\ndiags=[[6,1],[1,0]];\nn=4;\x1a", excluded},
	{"letting n = 4\nletting blocks = [[1,1],\n[4,2],\n[4,3],\n]", blocked},
	{"{\n  \"n\": 4,\n  \"blocks\": [[0, 0], [3, 1], [3, 2]]\n}", blocked},
	{"// mine\n{\"blocks\": [[0,0],[3,1],[3,2,],], /* size */ \"name\": \"a \\\"b\\\" % c\", \"n\": 4,}", blocked},
	{`{"n": "4", "blocks": [[0.0, 0.0], [3.0, 1.0], ["3", "2"]]}`, blocked},
	{"num(1). num(2). num(3). num(4).\nblock(1,1). block(4,2). block(4,3).\n", blocked},
	{"% block(2,2).\nblock(1,1).\n%* block(3,3).\n*% block(4,2..3). num(1..4).", blocked},
	{"#const n = 4.\nnum(3..n;1;2). block(1,1; n,2;4,3).", blocked},
	{"#show. num(1..n). block(1,1). block(n,(n-2;m + 1)). #const n = m+2. #const m = 2. #show block/2.", blocked},
	{"%* a %* block(2,2). *% block(3,3). *% num(1..4). block((1),1). block(4,(2;3)).", blocked},
	{"%* a %* b *% num(1..4). block(1,1;4,2..3).", blocked},
	{"letting n : int(1..) = 8\nletting init : matrix indexed by [int(1..2), int(1..2)] of int(0..n-1) = [[3, 1], [4, 0]]", completion},
	{"####\n# # # #\nletting n = 8\nletting init = [[3, 1], [4, 0]]", completion},
	{"#...\n....\n....\n.*x.\n", blocked},
	{"\n4\n# _ _ _ \n_ _ _ _\n\n_ _ _ _\n_\tX X _", blocked},
	{"#const n = (4). num(1..(n)). #show X : block(X,Y), num(Y). block(1,1). block(n,(n-2)..(n-1)).", blocked},
	{"Q", Instance{N: 1, Placed: []Square{{}}}},
	{`{"blocks": [[0, 0]], "n": 8, "init": [[3, 1]]}`, Instance{N: 8, Placed: []Square{{3, 1}}, Blocked: []Square{{0, 0}}}},
	{`{"n": 4, "init": [[0, 1]], "diags": [[6, 1], [1, 0]]}`, Instance{N: 4, Placed: []Square{{0, 1}}, ListsDiagonals: true, Diagonals: excluded.Diagonals}},
	{"#const n = 4. block(1,1;4,2..3).", blocked},
	{`{"n": 8}`, open},
	{`{"title": "the classic", "n": 8}`, open},
	{"letting n be 8\n", open},
	{"n = 8", open},
	{"num(1..8).", open},
	{"#const n = 8.", open},
	{"8\n", open},
}

func utf16Of(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// savings are the ways in which people's editors change a file.
var savings = map[string]func(string) string{
	"as it is":          func(s string) string { return s },
	"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
	"CR":                strings.NewReplacer("\n", "\r").Replace,
	"capitals":          strings.ToUpper,
	"no-break spaces":   strings.NewReplacer(" ", "\u00a0").Replace,
	"wide spacing":      strings.NewReplacer(",", " ,\t", "(", " ( ", "[", " [ ").Replace,
	"Latin-1":           strings.NewReplacer("é", "\xe9").Replace,
	"UTF-8 with a mark": func(s string) string { return byteOrderMark + s },
	"UTF-16LE":          func(s string) string { return utf16Of(byteOrderMark+s, binary.LittleEndian) },
	"UTF-16BE":          func(s string) string { return utf16Of(byteOrderMark+s, binary.BigEndian) },
	"UTF-16LE, no mark": func(s string) string { return utf16Of(s, binary.LittleEndian) },
	"UTF-16BE, no mark": func(s string) string { return utf16Of(s, binary.BigEndian) },
}

func TestReadsEveryFormAsSaved(t *testing.T) {
	for _, c := range good {
		for name, save := range savings {
			if got, err := Parse([]byte(save(c.text))); err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("%q, %s: got %+v, %v; want %+v", c.text, name, got, err, c.want)
			}
		}
	}
}

//nolint:lll // a table
var bad = []struct{ text, want string }{
	{"", "line 1, column 1: the file holds no instance"},
	{"$ only this\n", "line 2, column 1: the file holds no instance"},
	{"{}", "line 1, column 3: the file ends without giving n"},
	{"-8", "line 1, column 1: n = -8 is negative"},
	{`{"n": 2, "board": "Q./.."}`, `line 1, column 10: cannot tell whether "board" describes the board`},
	{"8 9", "line 1, column 1: want a name"},
	{"8\n9\n", "line 2, column 1: '9' is no square"},
	{"n = 8\nnumdiags = 3", "line 2, column 12: numdiags goes with diags"},
	{`{"n": 4, "init": [], "init": []}`, `line 1, column 22: "init" is given twice`},
	{`{"n": 4, "blocks": [], "init": [[4, 0]]}`, "line 1, column 34: row 4 is off"},
	{"letting init = []", "line 1, column 18: the file ends without giving n"},
	{"letting n = 8\nletting init = [[1, 2]", `line 2, column 23: want "," or "]", found the end of the file`},
	{"letting n = 8\nletting init = [[1, 2] [3, 4]]", `line 2, column 24: want "," or "]", found "["`},
	{"letting n = 8\nletting init = [[1, 2, 3]]", `line 2, column 24: want "]" after two numbers`},
	{"letting n = 8\nletting init = [[1]]", `line 2, column 19: want ","`},
	{"letting n = 8\nletting init = [[1, 8]]", "line 2, column 21: column 8 is off the 8 by 8 board: this form counts from 0"},
	{"letting n = 8\nletting init = [[-1, 0]]", "line 2, column 18: row -1 is off"},
	{"letting blocks = [[1, 1],\n  [0, 3]]\nletting n = 8", "line 2, column 4: row 0 is off the 8 by 8 board: this form counts from 1"},
	{"letting n = 8.5", `line 1, column 13: want a whole number, found "8.5"`},
	{"letting n = 99999999999", "line 1, column 13: the number \"99999999999\" is too large"},
	{"letting n = -8 letting init = []", "line 1, column 13: n = -8 is negative"},
	{"letting n = 8\nletting n = 9", `line 2, column 9: "n" is given twice`},
	{"letting n = 8\nletting block = []", `line 2, column 9: unknown field "block"`},
	{"letting init = []\nletting blocks = []", `line 2, column 9: "blocks" cannot follow "init"`},
	{"n = 8\nblocks = [[1, 1]]", "line 2, column 1: cannot tell whether these blocks count from 0 or 1"},
	{"n 8", `line 1, column 3: want "=" or "be" after "n"`},
	{"[[1, 2]]", "line 1, column 1: want a name"},
	{"language Prolog", "line 1, column 10: want ESSENCE'"},
	{"n = 4 numdiags = 2 diags = [[1, 0]]", "line 1, column 18: numdiags is 2, but diags lists 1"},
	{"n = 4 numdiags = 0 init = []", "line 1, column 18: numdiags goes with diags"},
	{"n = 4 diags = [[7, 0]]", "line 1, column 17: diagonal 7 is off"},
	{"n = 4 diags = [[6, 2]]", "line 1, column 20: a diagonal's type is 0 or 1, not 2"},
	{`{"n": 4, "blocks": [[0, 4]]}`, "line 1, column 25: column 4 is off"},
	{`{"n": "four", "blocks": []}`, "line 1, column 7: want a whole number"},
	{`{"n": 4 "blocks": []}`, `line 1, column 9: want "," or "}"`},
	{`{n: 4}`, "line 1, column 2: want a name in double quotes"},
	{`{"n": 4, "blocks": []} {}`, "line 1, column 24: want the end of the file"},
	{`{"n": 4, "blocks": [], "placed": [[0, 1]]}`, `line 1, column 24: unknown field "placed"`},
	{"/* é */ ?", `line 1, column 9: want a name`},
	{"num(1..4).\n%* block(1,1).", "line 2, column 1: this comment is never closed"},
	{"num(1..4).\nblock(0,1).", "line 2, column 7: row 0 is off the 4 by 4 board: this form counts from 1"},
	{"num(1..4). block(1,2..5).", "line 1, column 23: column 5 is off"},
	{"num(0..3).", "line 1, column 5: num(0) is off the board"},
	{"num(4..1).", "line 1, column 5: the range 4..1 runs backwards"},
	{"num(1). num(3).", "line 1, column 13: num(3) is here but num(2) is missing"},
	{"num(1..4). block(1,1)", `line 1, column 22: want "."`},
	{"num(1..4). queen(1,2).", `line 1, column 12: want a fact`},
	{"block(1,1).", "line 1, column 12: the file ends without a num fact"},
	{"#const n = 4. #const n = 5.", `line 1, column 22: "n" is given twice`},
	{"#const n = m. #const m = n+1. num(1..n).", "line 1, column 12: a constant is given by itself"},
	{"num(1..4). block(" + strings.Repeat("(", 99), "line 1, column 50: this is nested over 32 deep"},
	{"num(1..6).\n#show queen/2\nblock(1,2).", `line 3, column 1: want "."`},
	{"-Q--\n---Q\nQ---\n--Q-", `line 1, column 1: '-' is no square`},
	{"...\n..\n...\n", "line 2, column 3: this row has 2 squares, but the board is 3 by 3"},
	{". . . .\n. . .\n. . .\n", "line 1, column 6: this row has 4 squares"},
	{"...\n.é.\n...\n", `line 2, column 2: 'é' is no square`},
	{"3\n...\n...\n", "line 3, column 4: the board ends after 2 of its 3 rows"},
	{"Q.\n..\n\n.Q\n..\n", "line 4, column 1: the 2 by 2 board has ended"},
}

func TestErrorsGiveTheirPlace(t *testing.T) {
	for _, c := range bad {
		for _, name := range []string{"as it is", "CRLF", "CR", "UTF-8 with a mark", "UTF-16LE"} {
			if _, err := Parse([]byte(savings[name](c.text))); err == nil || !strings.HasPrefix(err.Error(), c.want) {
				t.Errorf("%q, %s: got %v, want %s", c.text, name, err, c.want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for want, data := range map[string][]byte{
		"up to 64 MB":            make([]byte, MaxBytes+1),
		"n up to 1000000":        []byte("num(1..2000000000)."),
		"up to 16777216 squares": []byte("num(1..9000). block(1..9000,1..9000)."),
	} {
		if _, err := Parse(data); !errors.As(err, new(LimitError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the limit %q", err, want)
		}
	}
	huge := Instance{N: maxN}
	for k := range int32(20) {
		huge.Diagonals = append(huge.Diagonals, Diagonal{K: maxN + k})
	}
	if _, err := huge.Excluded(len(huge.Diagonals)); !errors.As(err, new(LimitError)) {
		t.Errorf("twenty diagonals of a million squares: got %v, want a limit", err)
	}
}

func TestExcluded(t *testing.T) {
	for count, want := range [][]Square{nil, {{3, 3}}, {{0, 2}, {1, 3}, {3, 3}}} {
		if got, err := excluded.Excluded(count); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d diagonals: got %v, %v; want %v", count, got, err, want)
		}
	}
}

// FuzzParse wants, of any bytes, an error with a place or squares on the board.
func FuzzParse(f *testing.F) {
	for _, c := range good {
		f.Add([]byte(c.text))
		f.Add([]byte(savings["UTF-16LE"](c.text)))
	}
	for _, c := range bad {
		f.Add([]byte(c.text))
	}
	placed := regexp.MustCompile(`^line [1-9]\d*, column [1-9]\d*: .+$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		in, err := Parse(data)
		if err != nil && !placed.MatchString(err.Error()) {
			t.Fatalf("not one line with a place: %q", err)
		}
		crossed, _ := in.Excluded(len(in.Diagonals)) // none, past the limit
		for _, s := range slices.Concat(in.Placed, in.Blocked, crossed) {
			if min(s.Row, s.Col) < 0 || int(max(s.Row, s.Col)) >= in.N {
				t.Fatalf("%v is off a board of %d", s, in.N)
			}
		}
	})
}

// FuzzForms wants one blocked board to read the same in each form, however saved.
func FuzzForms(f *testing.F) {
	f.Add(uint8(7), []byte{0, 0, 7, 7, 3, 200})
	f.Fuzz(func(t *testing.T, size uint8, coordinates []byte) {
		n := int(size) + 1
		var want []Square
		var essence, json, facts strings.Builder
		for ; len(coordinates) >= 2; coordinates = coordinates[2:] {
			row, col := int(coordinates[0])%n, int(coordinates[1])%n
			want = append(want, Square{int32(row), int32(col)})
			fmt.Fprintf(&essence, "[%d, %d],\n", row+1, col+1)
			fmt.Fprintf(&json, "[%d, %d],\n", row, col)
			fmt.Fprintf(&facts, "block(%d, %d).\n", row+1, col+1)
		}
		for _, text := range []string{
			fmt.Sprintf("letting n = %d\nletting blocks = [%s]", n, &essence),
			fmt.Sprintf(`{"blocks": [%s], "n": %d}`, &json, n),
			fmt.Sprintf("%snum(1..%d).", &facts, n),
		} {
			for name, save := range savings {
				if got, err := Parse([]byte(save(text))); err != nil || got.N != n || !slices.Equal(got.Blocked, want) {
					t.Fatalf("%q, %s: got %+v, %v", text, name, got, err)
				}
			}
		}
	})
}
