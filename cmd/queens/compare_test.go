package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// moduleOfPackages returns a module with a folder for each variant. That of nested is
// under a licence, and has a fault at n = 7.
func moduleOfPackages(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	copyFile := func(from, to string, change func([]byte) []byte) {
		text, err := os.ReadFile(from)
		if err == nil {
			err = os.WriteFile(to, change(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		copyFile(filepath.Join(root, name), filepath.Join(dir, name), bytes.Clone)
	}
	variants := map[string]string{"unrolled": "8", "nested": "6,7,20", "sweep": "3,8,16", "lattice": "8"}
	for variant, sizes := range variants {
		generate := exec.CommandContext(t.Context(), "go", "run", "../queensgen", "-n", sizes, "-variant", variant)
		generate.Args = append(generate.Args, "-o", filepath.Join(dir, variant), "-test")
		if out, err := generate.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	nested := filepath.Join(dir, "nested", "queens_nested.go")
	copyFile(nested, nested, func(text []byte) []byte {
		const entry = "func Count7() uint64 {"
		return []byte("// Copyright\n\n" + strings.Replace(string(text), entry, entry+"\nif true { return 41 }", 1))
	})
	return dir
}

func TestCompareGeneratedPackages(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds each variant")
	}
	dir := moduleOfPackages(t)
	for _, c := range []struct {
		args string
		exit int
		want []string
	}{
		{"8-9 unrolled/queens_unrolled.go lattice", 0,
			[]string{`8  queens_unrolled.go .* yes`, `8  \./lattice .* yes`,
				`9  \./lattice +not run: it was generated for n = 8`}},
		{"3,8,16 sweep --task solve", 0,
			[]string{`3  \./sweep .* 1.00x`, `8  \./sweep .* 1.00x`, `16  \./sweep +not run: .* up to n = 15`}},
		{"6-7,20 nested --timeout 1s", 1,
			[]string{`6  \./nested .* 1.00x`, `7  \./nested +wrong: .* 41`,
				`20  \./nested +dropped`, `queens verify nested --sizes 7`}},
		{"7 nested lattice --place 0,3 --block 1,0", 0,
			[]string{`7  \./nested .* 1.00x .* no`, `7  \./lattice +not run: it is given only n`}},
		{"20 nested --block 0,0 --task first", 0,
			[]string{`20  \./nested .* 1.00x`}},
	} {
		cmd := exec.CommandContext(t.Context(), "queens", strings.Fields("compare --solver none --runs 1 "+c.args)...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput() // the exit code is checked below
		for _, want := range c.want {
			if !regexp.MustCompile(want).Match(out) || cmd.ProcessState.ExitCode() != c.exit {
				t.Fatalf("%s: exit %d, want %d and %s:\n%s", c.args, cmd.ProcessState.ExitCode(), c.exit, want, out)
			}
		}
	}
}
