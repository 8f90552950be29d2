package printout

import (
	"bytes"
	"strings"
	"testing"
)

// FuzzRead looks for a panic or a hang, with lines cut short enough for the fuzzer to reach the seams.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		".Q..\n...Q\nQ...\n..Q.\n", "1 | | Q | | |\n", "[\n [0, 1,\n 0, 0]\n]", " Q\n   Q\nQ\n  Q\n", ".Q..\n.",
		"[[1, 3, 0, 2], []]", "2413\n3142\n", "[0]\n1\n",
		"queen(1,2) queen(2,4) queen(3,1) queen(4,3)", "b1 Qd2 ('a', 3) 4c", "1Q2/3Q/Q3/2Q1 w - - 0 1",
		`[{"row": 0,` + "\n" + `"col": 1}, {"row": 1, "col": 3}, {"row": 2, "col": 0}]`,
		"4 queens: 14,200 ways (0.031 s) 1.5e+07", "Total solutions: two", "a;b;c\n4;1;2", "Step 1/1000",
		"\xff\xfe1\x00\n\x00", "\x1b[31m♛\x1b(B",
	} {
		f.Add(uint8(4), uint8(0), []byte(seed), uint8(0))
		f.Add(uint8(1), uint8(0), []byte(seed), uint8(20))
	}
	f.Fuzz(func(t *testing.T, n, form uint8, text []byte, longest uint8) {
		forced, err := ParseForm(Forms()[int(form/2)%len(Forms())])
		if err != nil {
			t.Fatal(err)
		}
		lines := int64(len(text)) + 1
		q := Request{N: int(n % 12), Form: forced, WantCount: form%2 == 1}
		q.Found = func(_, description string) func(Board) {
			return func(b Board) {
				if b.Line < 1 || b.Line > lines || description == "" {
					t.Fatalf("%q gave %+v", description, b)
				}
			}
		}
		size := 1 << 18
		if longest > 0 {
			size = int(longest) + 4
		}
		if _, err := read(t.Context(), bytes.NewReader(text), q, size); err != nil {
			t.Fatal(err)
		}
	})
}

func TestPagesEndBetweenLists(t *testing.T) {
	text := strings.Repeat("[1, 3, 0, 2], ", 20_000) + "\nend"
	pages := newPager(strings.NewReader(text), 1<<16, 4)
	var whole []byte
	count := 0
	for last := false; !last; count++ {
		p, err := pages.next()
		if err != nil {
			t.Fatal(err)
		}
		last = p.last
		if !last && !bytes.HasSuffix(p.text, []byte("]")) || len(p.text) > 1<<16 {
			t.Fatalf("a page of %d bytes ends in %q", len(p.text), p.text[len(p.text)-5:])
		}
		whole = append(whole, p.text...)
	}
	if string(whole) != text || count < 3 {
		t.Errorf("got %d bytes in %d pages", len(whole), count)
	}
}
