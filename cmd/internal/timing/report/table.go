package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/cli"
)

// A sheet is a table for people, with what stands above and below it.
type sheet struct {
	Title, Machine string
	Headings       []string
	Lines          []line
	Notes          []string

	// spare names the columns that a narrow terminal can do without, the least needed first.
	spare []string
}

// A line of a table has n, the solver and the figures, if there are any.
type line struct {
	Cells  []string
	Remark string
	Tone   string // the class with which a page makes the line stand out, if any
}

// Blocks returns the lines of each size.
func (s sheet) Blocks() (blocks [][]line) {
	for at, l := range s.Lines {
		if at == 0 || l.Cells[0] != s.Lines[at-1].Cells[0] {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], l)
	}
	return blocks
}

// nameCell is the place of the solver's name, the one cell that is no figure.
const nameCell = 1

const gap = "  "

func (s sheet) widths() (widths []int, total int) {
	for i, heading := range s.Headings {
		width := runewidth.StringWidth(heading)
		for _, l := range s.Lines {
			if i < len(l.Cells) {
				width = max(width, runewidth.StringWidth(cli.Printable(l.Cells[i])))
			}
		}
		widths, total = append(widths, width), total+width+len(gap)
	}
	return widths, total - len(gap)
}

// fittedTo leaves out spare columns until the table is narrow enough, and says so.
func (s sheet) fittedTo(width int) sheet {
	var dropped []string
	s.Headings, s.Lines = slices.Clone(s.Headings), slices.Clone(s.Lines)
	for _, heading := range s.spare {
		i := slices.Index(s.Headings, heading)
		if _, total := s.widths(); i < 0 || total <= width {
			continue
		}
		s.Headings, dropped = slices.Delete(s.Headings, i, i+1), append(dropped, heading)
		for at, l := range s.Lines {
			if i < len(l.Cells) {
				s.Lines[at].Cells = slices.Concat(l.Cells[:i], l.Cells[i+1:])
			}
		}
	}
	if dropped != nil {
		note := "A wider window, or any other format, also shows: " + strings.Join(dropped, ", ") + "."
		s.Notes = append(slices.Clone(s.Notes), note)
	}
	return s
}

// text lays the sheet out for a terminal of the given width, or for a file if that is 0.
// The reason that a row has no time runs across the empty columns, which text/tabwriter cannot do.
func (s sheet) text(width int) string {
	if width > 0 {
		s = s.fittedTo(width)
	}
	widths, _ := s.widths()
	laidOut := func(cells []string) (text string) {
		for i, cell := range cells {
			fill := runewidth.FillLeft
			if i == nameCell {
				fill = runewidth.FillRight
			}
			text += fill(cli.Printable(cell), widths[i]) + gap
		}
		return text
	}
	var out strings.Builder
	// write puts prose after the start of a line, and goes on below where the line is full.
	write := func(start, prose, indent string) {
		words := []string{cli.Printable(prose)}
		if width > 0 && runewidth.StringWidth(start+words[0]) > width {
			words = strings.Split(words[0], " ")
		}
		if len(words) > 1 && runewidth.StringWidth(start) > width/2 {
			out.WriteString(strings.TrimRight(start, " ") + "\n")
			start = indent
		}
		for i, word := range words {
			if i > 0 && runewidth.StringWidth(start+word) > width {
				out.WriteString(strings.TrimRight(start, " ") + "\n")
				start = indent
			}
			start += word + " "
		}
		out.WriteString(strings.TrimRight(start, " ") + "\n")
	}
	write("", s.caption(), "")
	write("\n"+strings.ToUpper(laidOut(s.Headings)), "", "")
	for at, block := range s.Blocks() {
		if at > 0 {
			out.WriteString("\n")
		}
		for _, l := range block {
			write(laidOut(l.Cells), l.Remark, strings.Repeat(" ", widths[0]+2*len(gap)))
		}
	}
	for i, note := range s.Notes {
		if i == 0 {
			out.WriteString("\n")
		}
		write("", note, gap)
	}
	return out.String()
}

func (s sheet) caption() string {
	if s.Machine == "" {
		return s.Title
	}
	return fmt.Sprintf("%s (%s)", s.Title, s.Machine)
}

func (s sheet) markdown() string {
	var out strings.Builder
	row := func(cells []string, remark string) {
		padded := make([]string, len(s.Headings))
		for i, cell := range cells {
			padded[i] = literal(cell)
		}
		fmt.Fprintf(&out, "| %s |\n", strings.Join(append(padded, literal(remark)), " | "))
	}
	out.WriteString(literal(s.caption()) + "\n\n")
	row(s.Headings, "remarks")
	out.WriteString("| ---: | --- |" + strings.Repeat(" ---: |", len(s.Headings)-nameCell-1) + " --- |\n")
	for _, l := range s.Lines {
		row(l.Cells, l.Remark)
	}
	for i, note := range s.Notes {
		if i == 0 {
			out.WriteString("\n")
		}
		out.WriteString("- " + literal(note) + "\n")
	}
	return out.String()
}

// literal keeps Markdown from reading any of text as mark-up.
func literal(text string) string {
	var out strings.Builder
	for _, r := range cli.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$#", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
