package draw

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

type svgFile struct {
	Width  int      `xml:"width,attr"`
	Height int      `xml:"height,attr"`
	Texts  []string `xml:"text"`
	Boards []struct {
		Transform string `xml:"transform,attr"`
		Parts     []struct {
			Name string `xml:"href,attr"`
			X    int    `xml:"x,attr"`
			Y    int    `xml:"y,attr"`
		} `xml:"use"`
	} `xml:"g"`
}

func readSVG(t *testing.T, text string) (file svgFile) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestSVGShowsTheBoards(t *testing.T) {
	small := [][]solvers.Board{{{0}}, four[:1], four, slices.Repeat(four, 7)}
	large := [][]solvers.Board{{stairs(MaxPictureSize)}, {stairs(200), stairs(200)}}
	for _, want := range append(small, large...) {
		text := drawn(t, "svg", want...)
		file, n := readSVG(t, text), len(want[0])
		definitions, _, _ := strings.Cut(text, "</defs>")
		var got []solvers.Board
		var places []image.Rectangle
		for _, g := range file.Boards {
			var x, y int
			var square float64
			if _, err := fmt.Sscanf(g.Transform, "translate(%d %d) scale(%g)", &x, &y, &square); err != nil {
				t.Fatal(err)
			}
			side := int(square * float64(n))
			place := image.Rect(x, y, x+side, y+side)
			isOnSheet := place.In(image.Rect(0, 0, file.Width, file.Height))
			if !isOnSheet || slices.ContainsFunc(places, place.Overlaps) || side < 20 || side > 1000 {
				t.Errorf("n = %d: a board at %v is off the sheet, on another, or too small or large", n, place)
			}
			b := make(solvers.Board, n)
			for _, part := range g.Parts {
				if !strings.Contains(definitions, `id="`+part.Name[1:]+`"`) {
					t.Fatalf("%s is not defined", part.Name)
				}
				if strings.HasPrefix(part.Name, "#queen") {
					b[part.Y] = part.X
				}
			}
			got, places = append(got, b), append(places, place)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("n = %d: other boards are drawn than were added", n)
		}
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			t.Error("the picture needs a font beyond ASCII")
		}
	}
}

func TestSVGOfNothing(t *testing.T) {
	for want, boards := range map[string][]solvers.Board{"no solution": nil, "the empty board": {{}}} {
		file := readSVG(t, drawn(t, "svg", boards...))
		if len(file.Boards) != 0 || !slices.Equal(file.Texts, []string{want}) {
			t.Errorf("%+v, want only the words %q", file, want)
		}
	}
}

func TestSVGLimits(t *testing.T) {
	most := slices.Repeat([]solvers.Board{stairs(12)}, MaxPictureQueens/12)
	if size := len(drawn(t, "svg", most...)); size > 3<<20 {
		t.Errorf("the largest sheet has %d bytes", size)
	}
	for want, boards := range map[error][]solvers.Board{
		ErrManyBoards: append(most, most[0]),
		ErrLargeBoard: {stairs(MaxPictureSize + 1)},
	} {
		var out strings.Builder
		if err := fill(SVG(&out, solvers.Problem{}), boards); !errors.Is(err, want) || out.Len() > 0 {
			t.Errorf("wrote %d bytes, and gave %v; want %q", out.Len(), err, want)
		}
	}
}
