// Package ranges writes a set of numbers as --sizes and sbatch --array take it.
package ranges

import (
	"strconv"
	"strings"
)

// Format writes rising numbers as in 0-8,12.
func Format(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		part := strconv.Itoa(numbers[0])
		if run > 1 {
			part += "-" + strconv.Itoa(numbers[run-1])
		}
		parts, numbers = append(parts, part), numbers[run:]
	}
	return strings.Join(parts, ",")
}
