package judge_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/queens/queens/solvers"
)

// A style is one way in which a program might print its boards.
type style struct {
	name     string
	from, to int // the sizes at which it is readable; 0 for no upper limit
	print    func(n int, boards []solvers.Board) string
}

// statesTotal reports whether the style has a line that changes with the number of boards.
func (s style) statesTotal(n int, b solvers.Board) bool {
	one, _, _ := strings.Cut(s.print(n, []solvers.Board{b}), "]]")
	two := s.print(n, []solvers.Board{b, b})
	return !strings.HasPrefix(two, strings.TrimRight(one, "]} \n")) && strings.ContainsAny(one, "su")
}

// each prints every board with one function, after its number from 1.
func each(one func(number int, b solvers.Board) string) func(int, []solvers.Board) string {
	return func(_ int, boards []solvers.Board) string {
		var text strings.Builder
		for i, b := range boards {
			text.WriteString(one(i+1, b))
		}
		return text.String()
	}
}

// framed puts text around a listing. {n} stands for the size, and {count} for the number of boards.
func framed(before string, body func(int, []solvers.Board) string, after string) func(int, []solvers.Board) string {
	return func(n int, boards []solvers.Board) string {
		fill := strings.NewReplacer("{n}", strconv.Itoa(n), "{count}", strconv.Itoa(len(boards)))
		return fill.Replace(before) + body(n, boards) + fill.Replace(after)
	}
}

// joined gives a text for each row, with sep between them.
func joined(b solvers.Board, sep string, item func(row, col int) string) string {
	items := make([]string, len(b))
	for row, col := range b {
		items[row] = item(row, col)
	}
	return strings.Join(items, sep)
}

func cells(b solvers.Board, row int, queen, empty, sep string) string {
	return joined(b, sep, func(col, _ int) string {
		if b[row] == col {
			return strings.ReplaceAll(queen, "{row}", strconv.Itoa(row+1))
		}
		squares := strings.Split(empty, "/") // light and dark
		return squares[(row+col)%len(squares)]
	})
}

// drawn prints title, then a line for each row. {i} is the board's number,
// {row} the row's, {cells} its squares, and {ruler} and {rule} span the board.
func drawn(title, line, end, queen, empty, sep string) func(int, []solvers.Board) string {
	return each(func(number int, b solvers.Board) string {
		text := title + joined(b, "", func(row, _ int) string {
			return strings.NewReplacer(
				"{row}", strconv.Itoa(row+1),
				"{row0}", strconv.Itoa(row),
				"{cells}", cells(b, row, queen, empty, sep),
			).Replace(line)
		}) + end
		return strings.NewReplacer(
			"{i}", strconv.Itoa(number),
			"{ruler}", joined(b, " ", func(col, _ int) string { return strconv.Itoa(col + 1) }),
			"{ruler0}", joined(b, " ", func(col, _ int) string { return strconv.Itoa(col) }),
			"{files}", joined(b, " ", func(col, _ int) string { return string(rune('a' + col)) }),
			"{rule}", strings.Repeat("-", len(b)),
			"{box}", strings.Repeat("+---", len(b))+"+",
			"{bars}", strings.Repeat("|---", len(b))+"|",
			"{tall}", strings.Repeat("|   ", len(b))+"|",
			"{list}", fmt.Sprint(b),
		).Replace(text)
	})
}

// listed prints each board in line, with {items} for its queens. An item has the
// arguments row, column, row + 1, column + 1 and the column's letter.
func listed(line, item, sep string) func(int, []solvers.Board) string {
	return each(func(number int, b solvers.Board) string {
		fill := func(row, col int) string { return fmt.Sprintf(item, row, col, row+1, col+1, 'a'+col) }
		items := joined(b, sep, fill)
		return strings.NewReplacer("{i}", strconv.Itoa(number), "{items}", items).Replace(line)
	})
}

func asJSON[T any](indent string, of func(solvers.Board) T) func(int, []solvers.Board) string {
	return func(_ int, boards []solvers.Board) string {
		all := []T{}
		for _, b := range boards {
			all = append(all, of(b))
		}
		text, _ := json.Marshal(all)
		if indent != "" {
			text, _ = json.MarshalIndent(all, "", indent)
		}
		return string(text)
	}
}

func columnsOf(b solvers.Board) []int { return b }

func pairsOf(b solvers.Board) (pairs [][2]int) {
	for row, col := range b {
		pairs = append(pairs, [2]int{row, col})
	}
	return pairs
}

func objectsOf(b solvers.Board) (squares []solvers.Square) {
	for row, col := range b {
		squares = append(squares, solvers.Square{Row: row, Col: col})
	}
	return squares
}

func matrixOf(b solvers.Board) (matrix [][]bool) {
	for row, col := range b {
		matrix = append(matrix, make([]bool, len(b)))
		matrix[row][col] = true
	}
	return matrix
}

func sideBySide(_ int, boards []solvers.Board) (text string) {
	for ; len(boards) > 0; boards = boards[min(3, len(boards)):] {
		for row := range boards[0] {
			for _, b := range boards[:min(3, len(boards))] {
				text += b.Rows()[row] + "    "
			}
			text += "\n"
		}
		text += "\n"
	}
	return text
}

func fen(_ int, b solvers.Board) string {
	return joined(b, "/", func(_, col int) string {
		empty := func(squares int) string { return strings.TrimPrefix(strconv.Itoa(squares), "0") }
		return empty(col) + "Q" + empty(len(b)-1-col)
	}) + " w - - 0 1\n"
}

func indented(pad, queen string) func(int, []solvers.Board) string {
	return each(func(_ int, b solvers.Board) string {
		return joined(b, "", func(_, col int) string { return strings.Repeat(pad, col) + queen + "\n" }) + "\n"
	})
}

//nolint:lll // a table
var styles = []style{
	{"packed", 1, 0, drawn("", "{cells}\n", "\n", "Q", ".", "")},
	{"packed with no gap", 1, 0, drawn("", "{cells}\n", "", "#", ".", "")},
	{"packed bits", 1, 0, drawn("Solution {i}:\n", "{cells}\n", "\n", "1", "0", "")},
	{"packed, ruled alike", 1, 0, drawn("", "{cells}\n", "{rule}\n", "Q", "-", "")},
	{"packed between rules", 1, 0, drawn("{rule}\n", "|{cells}|\n", "{rule}\n", "Q", " ", "")},
	{"O on X", 1, 0, drawn("No.{i}\n", "{cells}\n", "", "O", "X", " ")},
	{"star on hash", 1, 0, drawn("", " {cells}\n", "==========\n", "*", "#", "  ")},
	{"emoji", 1, 0, drawn("", "{cells}\n", "\n", "👑", "⬜️/⬛️", "")},
	{"discs", 1, 0, drawn("第{i}种解法：\n", "{cells}\n", "", "●", "○", " ")},
	{"D for Dame", 1, 0, framed("", drawn("Lösung {i}\n", "{cells}\n", "\n", "D", "·", " "), "Es gibt {count} Lösungen.\n")},
	{"R for reina", 1, 0, framed("Tablero de {n}x{n}\n", drawn("Solución {i}\n", "{cells}\n", "\n", "R", "-", " "), "Total de soluciones: {count}\n")},
	{"double spaced, with tabs", 1, 0, framed(" - N Queens Problem Using Backtracking -\n\nEnter number of Queens:",
		drawn("\n\nSolution {i}:\n\n\t{ruler}", "\n\n{row}\t{cells}", "", "Q", "-", "\t"), "")},
	{"matrix", 1, 0, framed("Enter n: ", drawn("", "{cells} \n", "\n", "1", "0", " "), "{count} solutions\nTime: 12 ms\n")},
	{"matrix with labels", 4, 0, drawn("  {ruler0}\n", "{row0} {cells}\n", "\n", "1", "0", " ")},
	{"matrix with row titles", 4, 0, drawn("", "Row {row}: {cells}\n", "\n", "1", "0", " ")},
	{"numpy", 1, 0, drawn("[", "[{cells}]\n ", "]\n", "1.", "0.", " ")},
	{"booleans", 1, 0, drawn("", "[{cells}]\n", "\n", "True", "False", ", ")},
	{"numbered queens", 4, 0, drawn("", "{cells}\n", "\n", "{row}", "0", " ")},
	{"named queens", 1, 0, drawn("", "{cells}\n", "\n", "Q{row}", "--", " ")},
	{"chess labels", 1, 0, drawn("  {files}\n", "{row} {cells} {row}\n", "  {files}\n\n", "♕", "□/■", " ")},
	{"boxed", 1, 0, drawn("Solution #{i}\n{box}\n", "| {cells} |\n{box}\n", "\n", "Q", " ", " | ")},
	{"boxed with labels", 1, 0, drawn("    {ruler}\n  {box}\n", "{row} │ {cells} │\n  {box}\n", "\n", "X", " ", " │ ")},
	{"boxed with bars", 1, 0, drawn("{bars}\n", "| {cells} |\n{bars}\n", "\n", "Q", " ", " | ")},
	{"tall boxes", 1, 0, drawn("{box}\n", "{tall}\n| {cells} |\n{tall}\n{box}\n", "\n", "Q", " ", " | ")},
	{"underscores", 1, 0, drawn("", "|{cells}|\n", "\n", "Q", "_", "|")},
	{"bracket cells", 1, 0, drawn("", "[{cells}]\n", "\n", "Q", " ", "][")},
	{"bracket cells with dots", 1, 0, drawn("", "[{cells}]\n", "\n", "Q", ".", "] [")},
	{"quoted spaces", 1, 0, drawn("", "['{cells}']\n", "\n", "Q", " ", "', '")},
	{"spaces between commas", 1, 0, drawn("", "[{cells}]\n", "\n", "Q", " ", ", ")},
	{"spaced row strings", 1, 0, drawn("[", "'{cells}', ", "]\n", "Q", ".", " ")},
	{"checkered", 1, 0, drawn("\nNo. {i}\n-----\n", "{cells}\n", "", "Q", "./ ", "")},
	{"wide checkered", 4, 0, drawn("", "{cells}\n", "\n", "<>", "##/  ", "")},
	{"background colours", 1, 0, drawn("", "{cells}\x1b[0m\r\n", "\r\n", "\x1b[41m ♛ ", "\x1b[47m   /\x1b[40m   ", "")},
	{"framed", 1, 0, drawn("##{rule}\n", "#{cells}#\n", "\n", "Q", ".", "")},
	{"escaped line breaks", 4, 0, drawn("'", `{cells}\n`, "', ", "Q", ".", "")},
	{"side by side", 4, 0, sideBySide},
	{"indented", 1, 0, indented("  ", "Q")},
	{"indented stars", 4, 0, indented("\t", "*")},
	{"led by dots", 1, 0, indented(". ", "Q")},
	{"list, then drawn", 1, 0, framed("", drawn("Solution {i}: {list}\n", "{cells}\n", "\n", "Q", ".", " "), "Found {count} solutions in 0.25 seconds\n")},
	{"ruler, drawn, then list", 1, 0, drawn("  {ruler0}\n", "{row0} {cells}\n", "{list}\n", "Q", ".", " ")},
	{"JSON rows", 1, 0, asJSON("", solvers.Board.Rows)},
	{"JSON rows, indented", 1, 0, asJSON(" ", solvers.Board.Rows)},
	{"JSON booleans, indented", 1, 0, asJSON(" ", matrixOf)},
	{"JSON columns", 1, 0, framed(`{"n": {n}, "count": {count}, "solutions": `, asJSON("", columnsOf), `, "ms": 3}`)},
	{"JSON columns, indented", 4, 0, asJSON(" ", columnsOf)},
	{"JSON pairs", 1, 0, asJSON("", pairsOf)},
	{"JSON pairs, indented", 4, 0, asJSON(" ", pairsOf)},
	{"JSON objects", 1, 0, asJSON("", objectsOf)},
	{"JSON objects, indented", 4, 0, asJSON(" ", objectsOf)},
	{"columns", 1, 0, listed("{items}\n", "%[2]d", " ")},
	{"columns and a count", 1, 0, framed("", listed("{items}\n", "%[4]d", " "), "{count}\n")},
	{"a count and columns", 1, 0, framed("{count}\n", listed("{items}\n", "%[2]d", ","), "")},
	{"n and columns", 4, 0, framed("{n}\n", listed("{items}\n", "%[4]d", "\t"), "")},
	{"titled lists", 1, 0, framed("2026-01-05 12:30:45 solving {n}-queens\n", listed("Solution {i}: [{items}]\n", "%[2]d", ", "), "Total: {count}\nNodes visited: 2057\n")},
	{"numbered with a colon", 1, 0, listed("  {i}: {items}\n", "%[4]d", " ")},
	{"numbered with a point", 1, 0, listed("{i}. {items}\n", "%[4]d", " ")},
	{"numbered with nothing", 4, 0, listed("{i} {items}\n", "%[4]d", " ")},
	{"numbered on a line of its own", 4, 0, listed("{i}\n{items}\n", "%[2]d", " ")},
	{"lists on one line", 1, 0, listed("[{items} ] ", "%[4]d", " ")},
	{"semicolons", 1, 0, listed("[{items}]\n", "%[2]d", "; ")},
	{"boards apart by semicolons", 4, 0, listed("{items}; ", "%[2]d", " ")},
	{"dashes", 1, 0, listed("{items}\n", "%[4]d", "-")},
	{"slot 0 unused", 4, 0, listed("[0, {items}]\n", "%[4]d", ", ")},
	{"R vectors", 4, 0, listed("[1] {items}\n", "%[4]d", " ")},
	{"numpy integers", 4, 0, listed("[{items}]\n", "np.int64(%[2]d)", ", ")},
	{"digits", 4, 9, framed("", listed("{items}\n", "%[4]d", ""), "{count}\n")},
	{"a number on each line", 4, 0, listed("{items}\n\n", "%[4]d", "\n")},
	{"tuples", 1, 0, framed("How many queens? ", listed("{items}\n", "(%[1]d, %[2]d)", " "), "")},
	{"a tuple on each line", 1, 0, listed("Solution {i}\n{items}\n", "(%[3]d,%[4]d)", "\n")},
	{"two numbers on each line", 1, 0, listed("{items}\n\n", "%[1]d %[2]d", "\n")},
	{"comma pairs", 1, 0, listed("{items}\n", "%[1]d,%[2]d", " ")},
	{"dictionary", 1, 0, listed("{{items}}\n", "%[1]d: %[2]d", ", ")},
	{"Prolog pairs", 1, 0, listed("S = [{items}] ;\n", "%[3]d/%[4]d", ",")},
	{"sentences", 1, 0, listed("Solution {i}:\n{items}\n", "Queen %[3]d is placed at row %[3]d, column %[4]d", "\n")},
	{"column first", 1, 0, listed("{items}\n\n", "col %[2]d row %[1]d", "\n")},
	{"queens at", 1, 0, listed("{items}\n---\n", "Queen %[3]d at (%[1]d, %[2]d)", "\n")},
	{"assignments", 4, 0, listed("{items}\n", "q[%[3]d]=%[4]d", " ")},
	{"atoms", 1, 0, framed("clingo version 5.6.2\nSolving...\n", listed("Answer: {i}\n{items}\n", "cell(%[3]d,%[3]d) queen(%[3]d,%[4]d)", " "),
		"\nModels       : {count}\nCalls        : 1\nTime         : 0.004s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n")},
	{"chess", 1, 0, listed("{i}) {items}\n", "Q%[5]c%[3]d", ", ")},
	{"chess, rank first", 4, 0, listed("{items}\n", "%[3]d%[5]c", " ")},
	{"chess tuples", 4, 0, listed("[{items}]\n", "('%[5]c', %[3]d)", ", ")},
	{"FEN", 1, 0, each(fen)},
}
