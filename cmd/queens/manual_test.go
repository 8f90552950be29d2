//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/testenv"
)

const (
	root       = "../.."
	modulePath = "github.com/queens/queens"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages(t *testing.T) []string {
	t.Helper()
	docs, err := filepath.Glob(root + "/docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatal("no docs: ", err)
	}
	all := []string{"README.md", "CHANGELOG.md", "CONTRIBUTING.md"}
	for _, path := range docs {
		all = append(all, strings.TrimPrefix(path, root+"/"))
	}
	return all
}

// A codeBlock is a fenced block of a page. Comments on the lines above it steer the test:
//
//	<!-- test: save as main.go -->
//	<!-- test: run "count 24" as "count 12" -->
//	<!-- test: exits 1 -->
//	<!-- test: skip, it needs a cluster -->
type codeBlock struct {
	language, text string

	saveAs       string
	replacements []string // old and new, in turn
	exitCode     int      // allowed besides 0
	skip         bool
}

var (
	fencedBlock = regexp.MustCompile("(?ms)((?:^<!-- test: [^\n]* -->\n+)*)^```(\\w*)\n(.*?)^```")
	testComment = regexp.MustCompile(`<!-- test: (.*) -->`)
)

func codeBlocks(page string) ([]codeBlock, error) {
	var blocks []codeBlock
	comments := 0
	for _, match := range fencedBlock.FindAllStringSubmatch(page, -1) {
		block := codeBlock{language: match[2], text: match[3]}
		for _, comment := range testComment.FindAllStringSubmatch(match[1], -1) {
			comments++
			if err := block.obey(comment[1]); err != nil {
				return nil, fmt.Errorf("%s: %w", comment[0], err)
			}
		}
		blocks = append(blocks, block)
	}
	if comments != len(regexp.MustCompile(`(?m)^<!-- test:`).FindAllString(page, -1)) {
		return nil, errors.New("a comment for the test does not stand above a code block")
	}
	return blocks, nil
}

func (b *codeBlock) obey(comment string) (err error) {
	verb, _, _ := strings.Cut(comment, " ")
	switch verb {
	case "save":
		_, err = fmt.Sscanf(comment, "save as %s", &b.saveAs)
	case "run":
		var written, run string
		_, err = fmt.Sscanf(comment, "run %q as %q", &written, &run)
		if err == nil && !strings.Contains(b.text, written) {
			return errors.New("the block has no such words")
		}
		b.replacements = append(b.replacements, written, run)
	case "exits":
		_, err = fmt.Sscanf(comment, "exits %d", &b.exitCode)
	case "skip,":
		b.skip = true
	default:
		err = errors.New("the test does not know this comment")
	}
	return err
}

// An example is a command, with what the page says that it prints.
type example struct {
	command  string
	output   string // a line of "..." stands for any lines
	exitCode int    // allowed besides 0
}

var (
	consolePrompt = regexp.MustCompile(`(?m)^\$ `)
	statedNumber  = regexp.MustCompile(`\s# (\d+)(?:,|$)`)
)

// examples reads a console block as commands with their output, and an sh block as a command
// on each line. There, a comment that is a number gives the output.
func (b codeBlock) examples() (examples []example) {
	if b.language != "sh" && b.language != "console" {
		return nil
	}
	text := strings.NewReplacer(append(b.replacements, "\\\n", "")...).Replace(b.text)
	entries := strings.Split(strings.TrimSpace(text), "\n")
	if strings.HasPrefix(text, "$ ") {
		entries = consolePrompt.Split(text, -1)[1:]
	}
	for _, entry := range entries {
		command, output, _ := strings.Cut(entry, "\n")
		if number := statedNumber.FindStringSubmatch(command); number != nil && output == "" {
			output = number[1] + "\n"
		}
		examples = append(examples, example{command, output, b.exitCode})
	}
	return examples
}

func (e example) accepts(code int) bool {
	showsFault := code == 1 && strings.HasPrefix(e.output, "wrong: ")
	return code == 0 || code > 0 && code == e.exitCode || showsFault
}

func (e example) matches(printed string) bool {
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(regexp.QuoteMeta(e.output), `(?s:.*)`)
	return e.output == "" || regexp.MustCompile(`\A`+pattern+`\z`).MatchString(printed)
}

// A terminal runs the commands of one page, as its reader would.
type terminal struct {
	t     *testing.T
	dir   string
	clone string // of this project
	tools string // the folder that holds queensgen
}

// newTerminal starts in a folder with the files that the manual supposes its reader to have.
func newTerminal(t *testing.T, clone, tools string) *terminal {
	t.Helper()
	term := &terminal{t, t.TempDir(), clone, tools}
	mine := firstBlock(t, "docs/comparing.md", "python")
	for name, text := range map[string]string{
		"mine.py":            mine,
		"submissions/ada.py": mine,
		"queens.lp":          readPage(t, "docs/queens.lp"),
		"hard.lp":            "num(1..8). block(1,1..3).",
	} {
		term.save(name, text)
	}
	return term
}

func firstBlock(t *testing.T, path, language string) string {
	t.Helper()
	blocks, err := codeBlocks(readPage(t, path))
	first := slices.IndexFunc(blocks, func(b codeBlock) bool { return b.language == language })
	if first < 0 {
		t.Fatalf("%s has no %s: %v", path, language, err)
	}
	return blocks[first].text
}

func (term *terminal) save(name, text string) {
	term.t.Helper()
	path := filepath.Join(term.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		term.t.Fatal(err)
	}
}

var (
	// needsMore matches the blocks that need a cluster or a scheduler.
	needsMore = regexp.MustCompile(`(?m)^(\$ )?queens-cluster |(?i:sbatch)`)

	// needsOther matches the commands that need the network or somebody else's program.
	needsOther = regexp.MustCompile(`^(go install|git clone|cd queens$|goreleaser|bwrap|curl)|\./peer`)

	changeOfFolder = regexp.MustCompile(`^cd ([\w./-]+)\s*(#.*)?$`)
	goGet          = regexp.MustCompile(`^go get (-tool )?(` + regexp.QuoteMeta(modulePath) + `[\w/]*)`)
)

func (term *terminal) follow(block codeBlock) {
	switch {
	case block.saveAs != "":
		term.save(block.saveAs, block.text)
	case !block.skip && !needsMore.MatchString(block.text):
		for _, e := range block.examples() {
			term.try(e)
		}
	}
}

func (term *terminal) try(e example) {
	switch {
	case needsOther.MatchString(e.command):
	case strings.Contains(e.command, "go test"):
		requireNamedTests(term.t, e.command)
	case changeOfFolder.MatchString(e.command):
		term.dir = filepath.Join(term.dir, changeOfFolder.FindStringSubmatch(e.command)[1])
	case goGet.MatchString(e.command):
		term.run(e, term.getFromClone(e.command))
	default:
		if strings.Contains(e.command, "clingo") {
			testenv.Need(term.t, "clingo")
		}
		term.run(e, strings.TrimPrefix(e.command, "go run ./cmd/"))
	}
}

// getFromClone returns what stands in for a go get of this project, which would need the network.
func (term *terminal) getFromClone(command string) string {
	steps := []string{
		"{ test -f go.mod || go mod init reader; }",
		fmt.Sprintf("go mod edit -require %s@v0.0.0 -replace %[1]s=%q", modulePath, term.clone),
		fmt.Sprintf("cp %q/go.sum .", term.clone),
	}
	if match := goGet.FindStringSubmatch(command); match[1] != "" {
		steps = append(steps, "go mod edit -tool "+match[2], "go list -mod=mod -deps tool >/dev/null")
	}
	return strings.Join(steps, " && ")
}

// run runs a line of shell to its end, and holds the result to the example.
func (term *terminal) run(e example, line string) {
	// This is far more than any example takes. It only names the one that does not end.
	ctx, cancel := context.WithTimeout(term.t.Context(), 5*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.Dir, cmd.Stdout, cmd.Stderr = term.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "PATH="+term.tools+":"+os.Getenv("PATH"), "GOPROXY=off")
	if strings.HasPrefix(line, "go ") {
		cmd.Env = append(cmd.Env, "GOFLAGS=-mod=mod") // go get would have listed the indirect requirements
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Run(); !e.accepts(cmd.ProcessState.ExitCode()) {
		term.t.Errorf("%s: %v\n%s%s", e.command, err, &stdout, &stderr)
	} else if !e.matches(stdout.String()) && !e.matches(stdout.String()+stderr.String()) {
		term.t.Errorf("%s printed\n%s%s", e.command, &stdout, &stderr)
	}
}

// TestManualCommands runs each page's commands in order and to their end, in a folder of its own.
func TestManualCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a minute")
	}
	t.Parallel()
	testenv.Need(t, "python3")
	clone, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	tools := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", tools, "../queensgen")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, path := range pages(t) {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			blocks, err := codeBlocks(readPage(t, path))
			if err != nil {
				t.Fatal(err)
			}
			term := newTerminal(t, clone, tools)
			for _, block := range blocks {
				term.follow(block)
			}
		})
	}
}

// A new user types the README's commands as they stand, so the test may not ease them.
func TestReadmeRunsAsWritten(t *testing.T) {
	blocks, err := codeBlocks(readPage(t, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	ours := regexp.MustCompile(`\bqueens(gen)? `)
	for _, block := range blocks {
		isEased := block.skip || block.replacements != nil || needsMore.MatchString(block.text)
		for _, e := range block.examples() {
			if ours.MatchString(e.command) && (isEased || needsOther.MatchString(e.command)) {
				t.Errorf("the test does not run this as it is written: %s", e.command)
			}
		}
	}
}

func TestManualExamplesCanFail(t *testing.T) {
	const page = "<!-- test: run \"24\" as \"8\" -->\n<!-- test: exits 3 -->\n" +
		"```sh\nqueens count 24 # 92, at once\n```\n" +
		"```console\n$ queens solvers\nfirst\n...\nlast\n```\n"
	blocks, err := codeBlocks(page)
	if err != nil || len(blocks) != 2 {
		t.Fatal(blocks, err)
	}
	count, list := blocks[0].examples()[0], blocks[1].examples()[0]
	if !strings.HasPrefix(count.command, "queens count 8 ") || !count.matches("92\n") || count.matches("920\n") {
		t.Errorf("read %+v", count)
	}
	if !list.matches("first\na\nb\nlast\n") || list.matches("first\na\n") {
		t.Errorf("read %+v", list)
	}
	const killed = -1
	for code, want := range map[int]bool{0: true, 3: true, 1: false, 130: false, killed: false} {
		if count.accepts(code) != want {
			t.Errorf("exit code %d: accepted: %t", code, !want)
		}
	}
	for _, comment := range []string{"<!-- test: hurry -->\n", "<!-- test: exits 1 -->\nProse.\n"} {
		if _, err := codeBlocks(comment + page); err == nil {
			t.Errorf("%q was taken", comment)
		}
	}
}

// requireNamedTests stands in for a go test, which would run this one again, or a long benchmark.
// The tests and benchmarks that it names must be there.
func requireNamedTests(t *testing.T, command string) {
	t.Helper()
	folder := filepath.Join(root, regexp.MustCompile(`\./[\w/]+`).FindString(command))
	for _, match := range regexp.MustCompile(`-(run|bench) (\w+)`).FindAllStringSubmatch(command, -1) {
		name := map[string]string{"run": "Test", "bench": "Benchmark"}[match[1]] + match[2]
		if exec.CommandContext(t.Context(), "grep", "-rq", "^func "+name, folder).Run() != nil {
			t.Errorf("%s: there is no %s", command, name)
		}
	}
}

// anchors returns the names by which a link reaches the headings of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestManualLinks(t *testing.T) {
	localLink := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, path := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(readPage(t, path), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			headings := anchors(readPage(t, target))
			if anchor != "" && !slices.Contains(headings, anchor) {
				t.Errorf("%s links to %s, which has no heading %s", path, target, anchor)
			}
		}
	}
}
