package source

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file serves the callers that have not moved to Find and Submission.Compile.

// Submissions is Find with no functions.
func Submissions(paths []string) ([]Submission, error) {
	return Find(context.Background(), paths, nil, nil)
}

// Functions gives the usual names.
func (b *Build) Functions() string { return strings.Join(b.NoFunction().Sought, " or ") }

var (
	comment     = regexp.MustCompile(`//.*|# .*`)
	readsInput  = regexp.MustCompile(`\b(?:input\s*\(|[aA]rg[vs]\[|[sS]tdin|[sS]can|cin\b|readline|readFileSync|args\(\))`)
	readsNumber = regexp.MustCompile(`\bint\(|%d", *&|cin\s*>>|atoi|Atoi|Scan\(|nextInt\(\)|parse|argv\[2`)
)

// Compile builds one file.
func Compile(ctx context.Context, path string, opts Options) (*Build, error) {
	b, err := Submission{Path: path}.Compile(ctx, opts)
	if none, ok := errors.AsType[*NoFunctionError](err); ok {
		return nil, &CompileError{Output: "undefined symbol main", OnlyDefines: true, Functions: strings.Join(none.Sought, " or ")}
	} else if err != nil {
		return nil, err
	}
	raw, _ := readPlain(path)
	code := comment.ReplaceAllString(string(raw), "")
	b.ReadsInput, b.ReadsNumber, b.Sizes = readsInput.MatchString(code), readsInput.MatchString(code) && readsNumber.MatchString(code), sizesIn(code)
	if opts.Whole || b.MayBeWhole && b.ReadsInput {
		b = b.AsProgram()
	}
	return b, nil
}

var (
	namedSize  = regexp.MustCompile(`(?i)\b(?:n|\w*size|\w*queens?|dim\w*)(?:\s*:\s*\w+|\s+int)?\s*(?::?=|\s)\s*(\d+)\s*(?:[;,)]|(?m:$))`)
	passedSize = regexp.MustCompile(`\w\s*\(\s*(\d+)\s*[,)]|[,<=]\s*(\d+)\s*[;:)]`)
)

// sizes returns the numbers from 4 on that the code names as a size, or else that it passes or compares with.
func sizesIn(code string) (sizes []int) {
	for _, pattern := range []*regexp.Regexp{namedSize, passedSize} {
		for _, match := range pattern.FindAllStringSubmatch(code, -1) {
			if n, err := strconv.Atoi(strings.Join(match[1:], "")); err == nil && n >= 4 && !slices.Contains(sizes, n) {
				sizes = append(sizes, n)
			}
		}
		if len(sizes) > 0 {
			break
		}
	}
	return sizes
}
