package printout

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

// A meaning is what a word says about the number beside it.
type meaning int

const (
	unknown    meaning = iota
	filler             // "of", "is": look past it
	link               // "by", "for": what follows is not what the number counts
	plural             // "solutions"
	singular           // "solution": a count after its number, a serial number before it
	total              // "total", "got": a count, unless another word says of what
	size               // "n", "size"
	queens             // "queens"
	serial             // "number", "#"
	measure            // "ms", "nodes", "line"
	prompt             // "enter": what follows the colon is the program's answer
	qualifier          // "unique"
	quoted             // "expected": the number is not the program's own result
	multiplier         // "k", "million"
)

// vocabulary gives the words of each meaning, in lower case. A word that ends
// in a dash is a stem. Languages that are not here still have their counts read
// where no other number competes.
var vocabulary = [...]struct {
	meaning meaning
	words   string
}{
	{plural, "solutions sols solns ways boards placements arrangements configurations answers results models possibilities " +
		"soluciones soluções solucoes soluzioni soluții solutii lösungen loesungen losungen oplossingen lösningar løsninger " +
		"решений решения rozwiązań rozwiązania rozwiazan řešení ratkaisua ratkaisuja çözüm solusi cách nghiệm"},
	{singular, "solution sol way board placement arrangement configuration answer result model case " +
		"solución solucion solução solucao soluzione lösung loesung oplossing решение"},
	{total, "total totals count cnt found anzahl gesamt insgesamt totale totaal всего количество jumlah toplam ans got actual computed calculated counted"},
	{size, "n size order dimension tamaño taille größe размер"},
	{queens, "queen- nqueen- reinas reines rainhas regine damen dames ферз- x ×"},
	{serial, "number no nr num # № nº número numero numéro nummer"},
	{measure, "s ms µs μs us ns m min h sec- msec- millis- micros- nanos- minute- segund- sekund- сек- мс time- elapsed took cpu real user sys wall " +
		"tiempo temps tempo zeit время duration runtime % node- step- iteration- call- backtrack- attempt- tries tried trial- move- check- comparison- " +
		"state- visited explored conflict- choice- restart- generation- fitness cost thread- core- worker- process- bytes kb mb gb memory " +
		"line error errno code status signal exit pid version seed depth row rows col cols column- limit first last max- test- run runs between least greater than must should cannot"},
	{prompt, "enter input type give please how ingrese introduce introduzca digite entrez eingeben inserisci введите"},
	{qualifier, "unique distinct fundamental basic canonical essentially nonisomorphic inequivalent únicas uniques eindeutige"},
	{quoted, "expect- known reference published oeis"},
	{multiplier, "k thousand- million- billion- trillion-"},
	{link, "by for in to with using via per until when"},
	{filler, "of is are was were has have there the a an all be valid possible different exactly de es son hay der gibt puzzle problem"},
}

var dictionary = sync.OnceValue(func() map[string]meaning {
	words := map[string]meaning{}
	for _, entry := range slices.Backward(vocabulary[:]) {
		for word := range strings.FieldsSeq(entry.words) {
			words[word] = entry.meaning
		}
	}
	return words
})

// longestStem is in bytes.
const longestStem = 10

func meaningOf(text []byte) meaning {
	words, lower := dictionary(), bytes.ToLower(text)
	if m, ok := words[string(lower)]; ok {
		return m
	}
	word := string(lower)
	for end := min(len(word), longestStem); end >= 3; end-- {
		if m, ok := words[string(append(lower[:end], '-'))]; ok {
			return m
		}
	}
	if len(word) == 0 || word[0] < 0x80 {
		return unknown
	}
	// These scripts put no space between words.
	for _, entry := range [...]struct {
		meaning meaning
		parts   string
	}{
		{measure, "秒 时间 時間 耗时 用时 시간 次"},
		{prompt, "输入 輸入 入力 입력"},
		{queens, "皇后 クイーン"},
		{serial, "第"},
		{multiplier, "万 亿 萬 億"},
		{total, "共 总 總 数 數 種 种 个 個 通り 개 가지"},
	} {
		for part := range strings.FieldsSeq(entry.parts) {
			if strings.Contains(word, part) {
				return entry.meaning
			}
		}
	}
	return unknown
}

// A denial is how surely a line says that there is no solution.
type denial int

const (
	noDenial    denial = iota
	loneWord           // such as "None", which a language may print at its end
	vagueDenial        // which a search may say of one branch
	plainDenial        // which can mean nothing else
)

func denialIn(text []byte) denial {
	text = bytes.ToLower(text)
	plain := [...]string{
		"no sol", "not exist", "n't exist", "unsatisfiable", "unsolvable", "infeasible", "solution not found", "no hay sol", "sin sol", "no tiene sol",
		"no existe", "pas de sol", "aucune sol", "keine l", "sem sol", "não há sol", "nessuna sol", "geen opl", "нет решен", "решений нет", "无解", "没有解", "解なし",
	}
	vague := [...]string{
		"no valid", "no possible", "no answer", "no placement", "no arrangement", "no result", "not possible", "impossible",
		"no way", "no combination", "not be placed", "n't be placed", "cant be placed", "not find", "n't find", "failed to find", "unable to find",
	}
	alone := [...]string{"-1", "[]", "[ ]", "()", "{}", "no", "none", "null", "nil", "false", "nothing", "unsat", "fail", "failed", "failure"}
	has := func(phrase string) bool { return bytes.Contains(text, []byte(phrase)) }
	switch {
	case slices.ContainsFunc(plain[:], has):
		return plainDenial
	case slices.ContainsFunc(vague[:], has) && !has("more") && !has("no other") && !has("any other") && !has("another") && !has("further"):
		return vagueDenial
	case slices.Contains(alone[:], string(bytes.Trim(text[bytes.LastIndexAny(text, ":=?")+1:], ".! "))):
		return loneWord
	}
	return noDenial
}
