package draw

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// The limits of a picture. They keep it to about two megabytes, which any viewer opens.
const (
	MaxPictureSize   = 10_000
	MaxPictureQueens = 50_000
)

// The errors of a picture that is past those limits.
var (
	ErrLargeBoard = errors.New("too large to draw")
	ErrManyBoards = errors.New("too many boards to draw")
)

// SVG draws one solution of a problem, or a numbered sheet of several. It writes
// nothing until Close, since the layout depends on the number of boards, and
// refuses what [AdmitPicture] does.
func SVG(w io.Writer, p solvers.Problem) Sheet { return &picture{w: w, problem: p} }

type picture struct {
	w       io.Writer
	problem solvers.Problem
	boards  []solvers.Board
}

// AdmitPicture returns the reason, if any, that so many boards of size n cannot be drawn.
func AdmitPicture(n int, boards int64) error {
	switch {
	case n > MaxPictureSize:
		return fmt.Errorf("n = %d is %w", n, ErrLargeBoard)
	case boards > int64(MaxPictureQueens/max(n, 1)):
		return ErrManyBoards
	}
	return nil
}

func (p *picture) Add(b solvers.Board) error {
	if err := AdmitPicture(len(b), int64(len(p.boards)+1)); err != nil {
		return err
	}
	p.boards = append(p.boards, slices.Clone(b))
	return nil
}

func (p *picture) Close() error {
	var out bytes.Buffer
	switch {
	case len(p.boards) == 0:
		drawNotice(&out, "no solution")
	case len(p.boards[0]) == 0:
		drawNotice(&out, "the empty board")
	default:
		drawSheet(&out, p.problem, p.boards)
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(p.w)
	return err
}

// A picture has its own paper, so that it reads alike on light and dark pages.
const (
	paperColour   = "#fbf8f1"
	lightSquare   = "#f0d9b5"
	darkSquare    = "#c09a6f"
	inkColour     = "#241c15"
	blockedSquare = "#6e6a66"
	placedSquare  = "#7db8f0"
)

// crown is a queen on the square from 0,0 to 1,1. It is a shape, not a glyph,
// since few machines are sure to have a chess font.
const crown = `<path d="M.27 .7L.17 .3L.37 .52L.5 .22L.63 .52L.83 .3L.73 .7ZM.26 .74H.74V.84H.26Z"/>` +
	`<circle cx=".17" cy=".29" r=".06"/><circle cx=".5" cy=".2" r=".06"/><circle cx=".83" cy=".29" r=".06"/>`

// The layout, in pixels.
const (
	margin        = 16
	captionHeight = 18
	leastSquare   = 8 // a smaller square shows neither a crown nor its colour
	leastDot      = 2.5
	keyWidth      = 200
)

func drawPaper(out *bytes.Buffer, width, height int, title string) {
	const namespaces = `xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`
	const lettering = `font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle"`
	size := fmt.Sprintf(`width="%d" height="%d"`, width, height)
	viewBox := fmt.Sprintf(`viewBox="0 0 %d %d"`, width, height)
	fmt.Fprintf(out, `<svg %s %s %s role="img" fill="%s" %s>`+"\n", namespaces, size, viewBox, inkColour, lettering)
	fmt.Fprintf(out, "<title>%s</title>\n", title)
	fmt.Fprintf(out, `<rect %s rx="6" fill="%s"/>`+"\n", size, paperColour)
}

func drawNotice(out *bytes.Buffer, text string) {
	drawPaper(out, 200, 60, text)
	fmt.Fprintf(out, "<text x=\"100\" y=\"36\" font-size=\"16\">%s</text>\n", text)
}

// boardSide returns the side of a board in pixels: whole pixels for each square,
// as long as the board then fits a screen.
func boardSide(n int, alone bool) int {
	square, usual, most := 20, 320, 480
	if alone {
		square, usual, most = 48, 768, 1000
	}
	return min(n*max(min(square, usual/n), leastSquare), most)
}

func drawSheet(out *bytes.Buffer, p solvers.Problem, boards []solvers.Board) {
	n, alone := len(boards[0]), len(boards) == 1
	side := boardSide(n, alone)
	across := len(boards)
	if across > 3 {
		across = int(math.Ceil(math.Sqrt(float64(across))))
	}
	down := (len(boards) + across - 1) / across
	title, stepX, stepY := fmt.Sprintf("A solution of the %d by %d board", n, n), side+margin, side+margin
	if !alone {
		title, stepY = fmt.Sprintf("%d solutions of the %d by %d board", len(boards), n, n), stepY+captionHeight
	}
	width, height := margin+across*stepX, margin+down*stepY
	if p.IsOpen() {
		drawPaper(out, width, height, title)
	} else {
		drawPaper(out, max(width, keyWidth), height+captionHeight+margin/2, title)
		drawKey(out, p, height)
	}

	square := float64(side) / float64(n)
	board := fmt.Sprintf("board%d", n)
	defineParts(out, n, square)
	if !p.IsOpen() {
		board = defineConstraints(out, p, square)
	}
	for i, b := range boards {
		x, y := margin+i%across*stepX, margin+i/across*stepY
		fmt.Fprintf(out, `<g transform="translate(%d %d) scale(%.6g)"><use xlink:href="#%s"/>`, x, y, square, board)
		for row, col := range b {
			fmt.Fprintf(out, `<use xlink:href="#queen%d" x="%d" y="%d"/>`, n, col, row)
		}
		out.WriteString("</g>\n")
		if !alone {
			fmt.Fprintf(out, "<text x=\"%d\" y=\"%d\">%d</text>\n", x+side/2, y+side+captionHeight-2, i+1)
		}
	}
}

// defineParts draws the empty board and the queen once, in units of one square
// of the given number of pixels. Their names hold n, so that pictures of several
// sizes can be pasted into one page.
func defineParts(out *bytes.Buffer, n int, square float64) {
	queen, chequers := crown, ""
	if square < leastSquare {
		queen = fmt.Sprintf(`<circle cx=".5" cy=".5" r="%.4g"/>`, max(0.5, leastDot/2/square))
	} else {
		// A dashed line as wide as a row paints every other square of it.
		var rows strings.Builder
		for row := range n {
			fmt.Fprintf(&rows, "M%d %d.5H%d", 1-row%2, row, n)
		}
		chequers = fmt.Sprintf(`<path d="%s" fill="none" stroke="%s" stroke-dasharray="1"/>`, rows.String(), darkSquare)
	}
	const framed = `<rect width="%d" height="%[1]d" fill="%s" stroke="%s" stroke-width="%.4g"/>`
	ground := fmt.Sprintf(framed, n, lightSquare, darkSquare, 2/square)
	fmt.Fprintf(out, "<defs>\n<g id=\"board%d\">%s%s</g>\n", n, ground, chequers)
	fmt.Fprintf(out, "<g id=\"queen%d\">%s</g>\n</defs>\n", n, queen)
}
