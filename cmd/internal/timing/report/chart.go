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

// The chart's layout, in pixels.
const (
	plotLeft, plotRight = 92.0, 632.0
	plotTop             = 72.0
	leastPlotHeight     = 380.0
	plotInset           = 22.0 // keeps the first and last marks off the frame
	legendLeft          = plotRight + 24
	legendText          = legendLeft + 40
	legendStep          = 36.0
	letterWidth         = 8.0 // generous for the legend's type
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

// A plot maps sizes and times to pixels.
type plot struct {
	out       strings.Builder
	sizes     []int
	low, high int // the powers of ten at the bottom and the top
	bottom    float64
}

func (p *plot) x(n int) float64 {
	first, last := p.sizes[0], p.sizes[len(p.sizes)-1]
	if first == last {
		return (plotLeft + plotRight) / 2
	}
	return plotLeft + plotInset + (plotRight-plotLeft-2*plotInset)*float64(n-first)/float64(last-first)
}

func (p *plot) y(seconds float64) float64 {
	return p.bottom - (p.bottom-plotTop)*(math.Log10(seconds)-float64(p.low))/float64(p.high-p.low)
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

// chart draws time against n, on a log scale.
func chart(r *timing.Results) string {
	all := allSeries(r)
	p := &plot{sizes: r.Sizes(), bottom: plotTop + max(leastPlotHeight, legendStep*float64(len(all)))}
	p.low, p.high = decades(r)
	legendWidth := 100.0
	for _, s := range all {
		legendWidth = max(legendWidth, letterWidth*float64(runewidth.StringWidth(cli.Printable(s.Name))), 0.8*letterWidth*float64(len(s.caption())))
	}
	width, height := legendText+legendWidth+16, p.bottom+80

	fmt.Fprintf(&p.out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13">`, width, height)
	fmt.Fprintf(&p.out, "\n<title>%s</title>\n%s", escape(title(r)), chartStyle)
	fmt.Fprintf(&p.out, `<rect class="paper" x="0.5" y="0.5" width="%.0f" height="%.0f" rx="8" fill="#fff" stroke="#d1d9e0"/>`+"\n", width-1, height-1)
	p.text(20, 30, ink+` font-size="17" font-weight="bold"`, title(r))
	p.text(20, 50, faint+` font-size="12"`, r.Machine.String())
	p.axes()
	for i, s := range all {
		p.line(s)
		p.legend(s, plotTop+8+legendStep*float64(i))
	}
	footer := "Medians of checked runs. Bars are 95% intervals."
	if some(r, func(f *timing.Figures) bool { return f.Interval == nil }) {
		footer = fmt.Sprintf("Medians of checked runs. Bars are 95%% intervals, or the range of fewer than %d runs.", timing.RunsForInterval)
	}
	p.text(20, height-16, faint+` font-size="12"`, footer)
	p.out.WriteString("</svg>\n")
	return p.out.String()
}

func (p *plot) axes() {
	steps := []float64{1}
	if p.high-p.low <= 2 {
		steps = []float64{1, 2, 5}
	}
	for power := p.low; power <= p.high; power++ {
		for _, step := range steps {
			if seconds := step * math.Pow10(power); power < p.high || step == 1 {
				fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1fH%.0f\" %s/>\n", plotLeft, p.y(seconds), plotRight, rule)
				p.text(plotLeft-8, p.y(seconds)+4, ink+` text-anchor="end"`, timing.Seconds(seconds, 1))
			}
		}
	}
	p.text(-(plotTop+p.bottom)/2, 28, faint+` text-anchor="middle" transform="rotate(-90)"`, "wall time (log scale)")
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
	p.text((plotLeft+plotRight)/2, p.bottom+40, faint+` text-anchor="middle"`, "board size n")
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
		x, y, bar := p.x(row.N)+s.shift, p.y(row.Wall), whisker(row.Figures)
		fmt.Fprintf(&path, "%s%.1f %.1f", pen, x, y)
		pen = "L"
		fmt.Fprintf(&marks, "<path d=\"M%.1f %.1fV%.1f\" stroke=\"%s\" stroke-width=\"1.5\"/>\n", x, p.y(bar.Low), p.y(bar.High), s.colour)
		fmt.Fprintf(&marks, "<path d=\"M%.1f %.1f%s\" fill=\"%s\"><title>%s</title></path>\n", x, y, s.shape, s.colour,
			escape(fmt.Sprintf("%s, n = %d: %s", s.Name, row.N, timing.Seconds(row.Wall, 3))))
	}
	if path.Len() > 0 {
		fmt.Fprintf(&p.out, "<path d=\"%s\" %s/>\n%s", path.String(), s.stroke(), marks.String())
	}
}

func (p *plot) legend(s series, y float64) {
	if s.last.Figures != nil {
		fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1fh32\" %s/>\n", legendLeft, y, s.stroke())
		fmt.Fprintf(&p.out, "<path d=\"M%.0f %.1f%s\" fill=\"%s\"/>\n", legendLeft+16, y, s.shape, s.colour)
	}
	p.text(legendText, y+4, ink, s.Name)
	if caption := s.caption(); caption != "" {
		p.text(legendText, y+18, faint+` font-size="11"`, caption)
	}
}
