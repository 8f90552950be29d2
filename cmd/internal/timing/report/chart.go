package report

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/timing"
)

// What the layouts share, in pixels.
const (
	plotInset   = 22.0 // keeps the first and last marks off the frame
	legendText  = 40.0 // from the left of the legend
	legendStep  = 36.0 // for a name and a caption of one line each
	lineHeight  = 14.0
	letterWidth = 8.0 // generous for the legend's type
)

// The chart brings its own background, so it is legible on any page. A viewer
// that knows of a dark theme gets a dark one.
const chartStyle = `<style>
@media (prefers-color-scheme: dark) {
  .paper { fill: #161b22; stroke: #3d444d }
  .ink { fill: #e6edf3 }
  .faint { fill: #9ea7b3 }
  .rule { stroke: #30363d }
}
</style>
`

const (
	ink   = `class="ink" fill="#1f2328"`
	faint = `class="faint" fill="#59636e"`
	rule  = `class="rule" stroke="#dde2e7"`
)

// These take a width and a height.
const (
	chartTag = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f"` +
		` role="img" font-family="Helvetica, Arial, sans-serif" font-size="13">`
	paperTag = `<rect class="paper" x="0.5" y="0.5" width="%.0f" height="%.0f" rx="8" fill="#fff" stroke="#d1d9e0"/>`
)

// A plot maps sizes and times to pixels.
type plot struct {
	left, right, top, bottom float64

	out       strings.Builder
	sizes     []int
	low, high int // the powers of ten at the bottom and the top
}

func (p *plot) x(n int) float64 {
	first, last := p.sizes[0], p.sizes[len(p.sizes)-1]
	if first == last {
		return (p.left + p.right) / 2
	}
	return p.left + plotInset + (p.right-p.left-2*plotInset)*float64(n-first)/float64(last-first)
}

func (p *plot) y(seconds float64) float64 {
	return p.bottom - (p.bottom-p.top)*(math.Log10(seconds)-float64(p.low))/float64(p.high-p.low)
}

func (p *plot) text(x, y float64, attributes, text string) {
	fmt.Fprintf(&p.out, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, escape(text))
}

func escape(text string) string { return html.EscapeString(cli.Printable(text)) }

// whisker returns the interval, or with too few runs their range.
func whisker(f *timing.Figures) timing.Span { return *cmp.Or(f.Interval, &f.Range) }

// decades returns the powers of ten that enclose every time.
func decades(r *timing.Results) (low, high int) {
	least, most := math.Inf(1), 0.0
	for _, row := range r.Rows {
		if row.Figures != nil {
			least, most = min(least, whisker(row.Figures).Low), max(most, whisker(row.Figures).High)
		}
	}
	if most == 0 {
		return -3, 0
	}
	return int(math.Floor(math.Log10(least))), int(math.Floor(math.Log10(most))) + 1
}

// sidewaysChart draws time against n, on a log scale, with the legend at its side.
func sidewaysChart(r *timing.Results) string {
	all := allSeries(r)
	p := &plot{left: 92, right: 632, top: 72}
	p.bottom = p.top + max(380, legendStep*float64(len(all)))
	legendLeft, legendWidth := p.right+24, 100.0
	for _, s := range all {
		name, caption := runewidth.StringWidth(cli.Printable(s.Name)), len(s.caption())
		legendWidth = max(legendWidth, letterWidth*float64(name), 0.8*letterWidth*float64(caption))
	}
	width := max(legendLeft+legendText+legendWidth+16, 1.2*letterWidth*float64(len(title(r))))
	height := p.bottom + 80
	p.draw(r, all, width, height)
	p.text(20, 30, ink+` font-size="17" font-weight="bold"`, title(r))
	p.text(20, 50, faint+` font-size="12"`, r.Machine.String())
	p.text(-(p.top+p.bottom)/2, 28, faint+` text-anchor="middle" transform="rotate(-90)"`, "wall time (log scale)")
	for i, s := range all {
		p.legend(s.entry(math.MaxInt32), legendLeft, p.top+8+legendStep*float64(i))
	}
	p.text(20, height-16, faint+` font-size="12"`, strings.Join(footer(r), " "))
	return p.out.String() + "</svg>\n"
}

// uprightChart is the chart for a page on a phone, at the size at which that shows it. The
// legend is below, and the page has the title.
func uprightChart(r *timing.Results) string {
	const width, margin, lettersInLine = 350.0, 12.0, 34
	all := allSeries(r)
	p := &plot{left: 64, right: width - margin, top: 44, bottom: 364}
	y := p.bottom + 68
	height := y + 48
	for _, s := range all {
		height += s.entry(lettersInLine).height()
	}
	p.draw(r, all, width, height)
	p.text(margin, 24, faint, "wall time (log scale)")
	for _, s := range all {
		entry := s.entry(lettersInLine)
		p.legend(entry, margin, y)
		y += entry.height()
	}
	for i, words := range footer(r) {
		p.text(margin, y+4+16*float64(i), faint+` font-size="12"`, words)
	}
	return p.out.String() + "</svg>\n"
}

// footer says what the marks mean, in parts that fit a phone.
func footer(r *timing.Results) []string {
	const medians = "Medians of checked runs. Bars are 95% intervals"
	if some(r, func(f *timing.Figures) bool { return f.Interval == nil }) {
		return []string{medians + ",", fmt.Sprintf("or the range of fewer than %d runs.", timing.RunsForInterval)}
	}
	return []string{medians + "."}
}

// draw opens a picture of the given size, and puts the axes and the lines in it.
func (p *plot) draw(r *timing.Results, all []series, width, height float64) {
	p.sizes = r.Sizes()
	p.low, p.high = decades(r)
	fmt.Fprintf(&p.out, chartTag, width, height)
	fmt.Fprintf(&p.out, "\n<title>%s</title>\n%s", escape(title(r)), chartStyle)
	fmt.Fprintf(&p.out, paperTag+"\n", width-1, height-1)
	p.axes()
	for _, s := range all {
		p.line(s)
	}
}

func (p *plot) axes() {
	steps := []float64{1}
	if p.high-p.low <= 2 {
		steps = []float64{1, 2, 5}
	}
	for power := p.low; power <= p.high; power++ {
		for _, step := range steps {
			if seconds := step * math.Pow10(power); power < p.high || step == 1 {
				fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1fH%.0f\" %s/>\n", p.left, p.y(seconds), p.right, rule)
				p.text(p.left-8, p.y(seconds)+4, ink+` text-anchor="end"`, timing.Seconds(seconds, 1))
			}
		}
	}
	if len(p.sizes) == 1 { // the marks stand side by side, so there is no scale to draw
		p.text(p.x(p.sizes[0]), p.bottom+24, ink+` text-anchor="middle"`, fmt.Sprintf("all at n = %d", p.sizes[0]))
		return
	}
	labelled := math.Inf(-1)
	for _, n := range p.sizes {
		if p.x(n)-labelled < letterWidth*float64(len(fmt.Sprint(n))) {
			continue
		}
		labelled = p.x(n)
		fmt.Fprintf(&p.out, "<path d=\"M%.1f %.0fv5\" %s/>\n", p.x(n), p.bottom, rule)
		p.text(p.x(n), p.bottom+20, ink+` text-anchor="middle"`, fmt.Sprint(n))
	}
	p.text((p.left+p.right)/2, p.bottom+40, faint+` text-anchor="middle"`, "board size n")
}

// line draws a series. It breaks at a size that has no time.
func (p *plot) line(s series) {
	var path, marks strings.Builder
	pen := "M"
	for _, row := range s.rows {
		if row.Figures == nil {
			pen = "M"
			continue
		}
		x, y, bar := p.x(row.N)+s.shift*(p.right-p.left), p.y(row.Wall), whisker(row.Figures)
		fmt.Fprintf(&path, "%s%.1f %.1f", pen, x, y)
		pen = "L"
		whiskerPath := fmt.Sprintf("M%.1f %.1fV%.1f", x, p.y(bar.Low), p.y(bar.High))
		fmt.Fprintf(&marks, "<path d=\"%s\" stroke=\"%s\" stroke-width=\"1.5\"/>\n", whiskerPath, s.colour)
		markPath := fmt.Sprintf("M%.1f %.1f%s", x, y, s.shape)
		tip := fmt.Sprintf("%s, n = %d: %s", s.Name, row.N, timing.Seconds(row.Wall, 3))
		fmt.Fprintf(&marks, "<path d=\"%s\" fill=\"%s\"><title>%s</title></path>\n", markPath, s.colour, escape(tip))
	}
	if path.Len() > 0 {
		fmt.Fprintf(&p.out, "<path d=\"%s\" %s/>\n%s", path.String(), s.stroke(), marks.String())
	}
}

// A legendEntry is a series with its words cut into lines.
type legendEntry struct {
	series
	nameLines, captionLines []string
}

// entry leaves out no part of the name, since two names may differ anywhere.
func (s series) entry(lettersInLine int) legendEntry {
	e := legendEntry{series: s, nameLines: strings.Split(runewidth.Wrap(cli.Printable(s.Name), lettersInLine), "\n")}
	e.captionLines = []string{s.caption()}
	if len(s.caption()) > lettersInLine {
		e.captionLines = strings.SplitAfter(s.caption(), "; ")
	}
	return e
}

func (e legendEntry) height() float64 {
	return legendStep + lineHeight*float64(len(e.nameLines)+len(e.captionLines)-2)
}

func (p *plot) legend(s legendEntry, x, y float64) {
	if s.last.Figures != nil {
		fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1fh32\" %s/>\n", x, y, s.stroke())
		fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1f%s\" fill=\"%s\"/>\n", x+16, y, s.shape, s.colour)
	}
	y += 4
	for _, line := range s.nameLines {
		p.text(x+legendText, y, ink, line)
		y += lineHeight
	}
	for _, line := range s.captionLines {
		if line != "" {
			p.text(x+legendText, y, faint+` font-size="12"`, line)
		}
		y += lineHeight
	}
}
