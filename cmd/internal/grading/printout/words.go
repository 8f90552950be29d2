package printout

import (
	"regexp"
	"strings"
	"sync"
)

// A class is what a word says about a number near it. The rules of roles.go are
// written in the names of the classes.
type class string

const (
	unknown class = "word"
	filler  class = ""
	outcome class = "outcome" // as "solution", but "Result 0" may be a count and no title
)

// vocabulary gives the words of each class, in lower case. A word that ends in a
// dash is a stem. A word that is not here explains no number.
//
//nolint:lll // a table
var vocabulary = map[class]string{
	"solutions": "solutions sols solns ways arrangements answers models soluciones soluções solucoes soluzioni soluții solutii " +
		"lösungen loesungen losungen oplossingen lösningar løsninger решений решения rozwiązań rozwiązania rozwiazan řešení " +
		"ratkaisua ratkaisuja çözüm solusi cách nghiệm",
	"boards": "boards placements configurations combinations results possibilities states positions layouts",
	"solution": "solution sol soln way board chessboard placement arrangement configuration model " +
		"solución solucion solução solucao soluzione lösung loesung oplossing решение",
	outcome:  "answer ans result",
	"total":  "total totals count cnt anzahl gesamt insgesamt totale totaal всего количество jumlah toplam",
	"number": "number no nr num # № nº número numero numéro nummer nombre",
	"found":  "found got actual computed calculated counted exist exists printed",
	"good":   "valid possible different safe legal correct feasible successful goal complete",
	"unique": "unique distinct fundamental basic canonical essentially nonisomorphic inequivalent symmetry rotation- reflection- " +
		"classes orbits únicas uniques eindeutige",
	"size":   "n size boardsize dimension- width entered nxn tamaño taille größe размер",
	"queens": "queen- nqueen- reinas reines rainhas regine damen dames ферз-",
	"measure": "s ms µs μs us ns m min mins h sec secs second- msec- usec- millis- micros- nanos- minute- segund- sekund- сек- мс " +
		"time timing elapsed took cpu real user sys wall walltime clock ticks cycles tiempo temps tempo zeit время duration runtime " +
		"% percent rate speed speedup bytes kb mb gb kib mib memory heap threads cores workers processes processors " +
		"node nodes step steps iter iters iteration- call calls recursions backtrack backtracks backtracked attempt attempts tries trials " +
		"moves swaps checks comparisons operations assignments evaluations branches decisions propagations failures fails ends " +
		"conflict conflicts attacks pairs errors collisions clashes choices restart- generation generations gen epoch- population mutation- crossover " +
		"fitness cost heuristic energy temperature depth length variables constraints clauses seed pid version roll " +
		"visited explored expanded checked tried tested examined evaluated considered pruned rejected partial candidate-",
	"index": "line row col column error errno code status signal exit returned thread worker core process rank level method algorithm approach " +
		"option case test run round trial part task question exercise experiment lab practical assignment " +
		"than between max maximum minimum limit",
	"bound":  "least first showing",
	"quoted": "expect- known reference published oeis should must",
	"k":      "k thousand- million- billion- trillion-",
	"th":     "st nd rd th",
	"per":    "per",
	"link":   "by for in on at to with using via until when after from this that each",
	",":      "and or",
	":":      "is are was were has have equals son hay gibt",
	filler:   "of there the a an all be we i exactly de es der puzzle problem place given non attacking del do da",
}

// unspaced gives parts of words for the scripts that put no space between words.
var unspaced = [...][2]string{
	{"measure", "秒 时间 時間 耗时 用时 시간 次"},
	{"queens", "皇后 クイーン"},
	{"number", "第"},
	{"k", "万 亿 萬 億"},
	{"solutions", "共 总 總 数 數 種 种 个 個 通り 개 가지"},
}

var dictionary = sync.OnceValue(func() map[string]class {
	classes := map[string]class{}
	for c, words := range vocabulary {
		for word := range strings.FieldsSeq(words) {
			classes[word] = c
		}
	}
	return classes
})

func classOf(text []byte) class {
	const longestStem = 10
	word := strings.ToLower(string(text))
	if c, ok := dictionary()[word]; ok {
		return c
	}
	for end := min(len(word), longestStem); end >= 3; end-- {
		if c, ok := dictionary()[word[:end]+"-"]; ok {
			return c
		}
	}
	for _, entry := range unspaced {
		for part := range strings.FieldsSeq(entry[1]) {
			if strings.Contains(word, part) {
				return class(entry[0])
			}
		}
	}
	return unknown
}

// An expression is compiled when it is first used, so that other commands start no slower for it.
type expression func() *regexp.Regexp

func compile(pattern string) expression {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// anyOf matches any of the patterns, in either case.
func anyOf(patterns ...string) expression {
	return compile("(?i)" + strings.Join(patterns, "|"))
}

// A remark is what a line says with its words alone.
type remark int

const (
	noRemark    remark = iota
	crash              // it is a runtime's report
	cutShort           // a printer has left boards out
	plainDenial        // there is no solution
	vagueDenial        // the same, but a search may say it of one branch
	loneDenial         // such as "None", which a language may print at its end
	success            // there is a solution
)

// remarks are tried in order on the pattern of a line, in which every number is 0.
//
//nolint:lll // a table
var remarks = [...]struct {
	remark
	expression
}{
	{crash, anyOf(
		`traceback|exception in thread|un(handled|caught) |^(\*+ )?exception\b|^[\w.]+(?-i:Error|Exception)\b`,
		`segmentation (fault|violation)|segfault|core dumped|bus error|floating point exception|illegal instruction|\bsig(segv|abrt|fpe|bus)`,
		`\b(aborted|killed)(:| *$)|abort trap|stack (smashing|overflow)|double free|sanitizer|assertion\b.*failed|terminate called`,
		`^panic\b|panicked at|\bfatal\b|runtime error|out of memory|execution halted|^error in .* :|command not found|no such file`,
		`^at .*:\d+\)?$|:\d+:in | at \S+ line \d`, // a frame of a stack
	)},
	{cutShort, anyOf(`\.\.\. 0 more items?|\[Array\]|\[0 rows x 0 columns\]`)},
	{noRemark, anyOf(`\b(no|any) (more|other|further)\b|another`)},
	{plainDenial, anyOf(
		`\bno sol|(not|n't) exist|unsatisfiable|unsolvable|infeasible|solutions? (is )?not found`,
		`no hay sol|sin sol|no tiene sol|no existe|pas de sol|aucune sol|keine l|sem sol|não há sol|nessuna sol|geen opl`,
		`нет решен|решений нет|无解|没有解|解なし`,
	)},
	{vagueDenial, anyOf(
		`\bno (valid|possible|feasible|answer|placement|arrangement|result|way|combination)|not (possible|solvable)|impossible`,
		`(not|n't) (be placed|find)|(failed|unable) to find`,
	)},
	{loneDenial, anyOf(`(^|[:=?] ?)(\[ ?\]|\(\)|\{\}|no|none|null|nil|false|nothing|unsat|fail|failed|failure)[.! ]*$`)},
	{noRemark, anyOf(`\b(no|not|never|without|if|whether|only|zero)\b|n't|\?$|solutions.*(:|0)|0 sol|solved in 0`)},
	{success, anyOf(
		`\b(solution|answer|placement|arrangement)s? (\w+ ){0,2}(found|exists?)\b|found (\w+ ){0,2}(solution|answer|placement|arrangement)`,
		`\b(here|there)('s| is) (a|one|the) (\w+ )?solution|\bsolved\b|\bsolvable|satisfiable|queens (\w+ ){0,2}placed|placed (all|successfully)`,
		`(^|[:=?] ?)(true|yes|sat|success|found( it| one)?)[.! ]*$|solución encontrada|solution trouvée|lösung gefunden`,
	)},
}

func remarkIn(pattern []byte) remark {
	for _, r := range remarks {
		if r.expression().Match(pattern) {
			return r.remark
		}
	}
	return noRemark
}

// DeniesSolutions reports whether a line of text says that there is no solution.
func DeniesSolutions(text string) bool {
	for line := range strings.Lines(text) {
		if r := remarkIn([]byte(strings.TrimSpace(line))); r == plainDenial || r == vagueDenial {
			return true
		}
	}
	return false
}

// CrashReport returns the first line of text that is a runtime's report of a crash, or "".
func CrashReport(text string) string {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if remarks[0].expression().MatchString(line) {
			return line
		}
	}
	return ""
}
