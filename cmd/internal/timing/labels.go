package timing

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/queens/queens/cmd/internal/grading/program"
)

// labelWidth is the most characters in a label that is made from a command.
const labelWidth = 24

// Labels gives each command a short name that differs from the others and from
// those that are taken: the command itself, or that without its folders, or the
// words that set it apart, or failing all those its start and a number.
func Labels(commands, taken []string) []string {
	taken = slices.Clone(taken)
	labels := make([]string, len(commands))
	whole := func(command string) string { return strings.Join(strings.Fields(command), " ") }
	apart := func(command string) string { return wordsApart(command, commands) }
	for _, style := range []func(string) string{whole, withoutFolders, apart} {
		tries := make([]string, len(commands))
		uses := map[string]int{}
		for i, command := range commands {
			tries[i] = style(command)
			uses[tries[i]]++
		}
		for i, try := range tries {
			isFree := uses[try] == 1 && !slices.Contains(taken, try)
			if labels[i] == "" && try != "" && isFree && utf8.RuneCountInString(try) <= labelWidth {
				labels[i], taken = try, append(taken, try)
			}
		}
	}
	for i, command := range commands {
		for number := i + 1; labels[i] == ""; number++ {
			suffix := fmt.Sprintf(" #%d", number)
			try := shorten(withoutFolders(command), labelWidth-len(suffix)) + suffix
			if !slices.Contains(taken, try) {
				labels[i], taken = try, append(taken, try)
			}
		}
	}
	return labels
}

// FileLabels names each file by its path, or if that is long, by its own name where no
// other file has it. Such a name is the same in the next comparison.
func FileLabels(files []*File, taken []string) (labels []string) {
	uses := map[string]int{}
	for _, f := range files {
		uses[filepath.Base(f.Name())]++
	}
	for _, f := range files {
		label := f.Name()
		if name := filepath.Base(label); utf8.RuneCountInString(label) > labelWidth && uses[name] == 1 {
			label = name
		}
		for slices.Contains(taken, label) {
			label = "./" + label
		}
		labels = append(labels, label)
	}
	return labels
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }

func withoutFolders(command string) string {
	var words []string
	for word := range strings.FieldsSeq(command) {
		word = word[strings.LastIndexFunc(word, isSlash)+1:]
		if word != "" && word != program.Placeholder {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// wordsApart keeps the words and folders of a command that some other one lacks.
func wordsApart(command string, all []string) string {
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || isSlash(r) })
	}
	return strings.Join(slices.DeleteFunc(split(command), func(word string) bool {
		return !slices.ContainsFunc(all, func(other string) bool { return !slices.Contains(split(other), word) })
	}), " ")
}

func shorten(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return text
}
