package gen

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// needProgram skips a test that lacks a program, except in CI.
func needProgram(t *testing.T, name string) {
	if _, err := exec.LookPath(name); err != nil && os.Getenv("QUEENS_CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

var llvmEncoding = regexp.MustCompile(`encoding: \[0x(..),0x(..),0x(..),0x(..)\]`)

// An instruction that Go's assembler lacks is a WORD, with its meaning in a comment.
// Another assembler must make the same word of that comment.
func TestArmWordsAgainstAnotherAssembler(t *testing.T) {
	needProgram(t, "llvm-mc")
	paths, err := filepath.Glob("../generated/*/*_arm64.s")
	must(t, err)
	var text []byte
	for _, path := range paths {
		more, err := os.ReadFile(path)
		must(t, err)
		text = append(text, more...)
	}
	words := regexp.MustCompile(`WORD \$0x(\w{8}) // (.*)`).FindAllStringSubmatch(string(text), -1)
	var source strings.Builder
	for _, word := range words {
		source.WriteString(word[2] + "\n")
	}
	cmd := exec.CommandContext(t.Context(), "llvm-mc", "-triple=aarch64", "-show-encoding")
	cmd.Stdin = strings.NewReader(source.String())
	out, err := cmd.CombinedOutput()
	encodings := llvmEncoding.FindAllStringSubmatch(string(out), -1)
	if err != nil {
		t.Fatalf("%v\n%.500s", err, out)
	}
	all := bytes.Count(text, []byte("WORD"))
	if all == 0 || len(words) != all || len(encodings) != all {
		t.Fatalf("of %d words, %d have a comment and %d were assembled\n%.500s", all, len(words), len(encodings), out)
	}
	for i, word := range words {
		slices.Reverse(encodings[i][1:])
		if want := strings.Join(encodings[i][1:], ""); word[1] != want {
			t.Errorf("%s is %s, not %s", word[2], want, word[1])
		}
	}
}
