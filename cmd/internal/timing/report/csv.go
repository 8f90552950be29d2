package report

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/timing"
)

// writeCSV writes a record for each row. A figure that is unknown is empty.
func writeCSV(w io.Writer, r *timing.Results) error {
	headings := []string{"n", "solver", "command", "task", "threads", "symmetry", "status", "remarks",
		"runs", "wall_seconds", "wall_low_95", "wall_high_95", "cpu_seconds", "ratio", "growth",
		"peak_memory_bytes", "peak_memory_is_upper_bound", "problem"}
	records, problem := [][]string{headings}, r.Constraints.ID()
	for _, row := range r.Rows {
		e := r.Entrant(row.Solver)
		record := []string{
			strconv.Itoa(row.N), cli.CSVCell(e.Name), cli.CSVCell(e.Source()), r.Task, strconv.Itoa(r.Threads),
			cli.CSVCell(e.Symmetry), cli.CSVCell(string(row.Status)), cli.CSVCell(remark(r, row)),
		}
		if row.Figures != nil {
			record = append(record, csvFigures(row.Figures)...)
		}
		record = append(record, make([]string, len(headings)-len(record)-1)...)
		records = append(records, append(record, problem))
	}
	return csv.NewWriter(w).WriteAll(records)
}

func csvFigures(f *timing.Figures) []string {
	number := func(x float64) string { return timing.Digits(x, 6) }
	var low, high, growth, memory, isBound string
	if f.Interval != nil {
		low, high = number(f.Interval.Low), number(f.Interval.High)
	}
	if f.Growth > 0 {
		growth = number(f.Growth)
	}
	if f.Memory > 0 {
		memory, isBound = strconv.FormatInt(f.Memory, 10), strconv.FormatBool(f.MemoryIsBound)
	}
	runs := strconv.Itoa(len(f.Samples))
	return []string{runs, number(f.Wall), low, high, number(f.CPU), number(f.Ratio), growth, memory, isBound}
}
