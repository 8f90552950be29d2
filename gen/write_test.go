package gen

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/gen/internal/plan"
)

func everySize() (sizes []int) {
	for n := 1; n <= plan.MaxSize; n++ {
		sizes = append(sizes, n)
	}
	return sizes
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileNames(t *testing.T, dir string) (all []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func TestGeneratedIsFresh(t *testing.T) {
	lines := 0
	for _, v := range variants {
		dir := filepath.Join("..", "generated", v.Name)
		spec := Spec{Variant: v.Name, Sizes: everySize(), Package: v.Name}
		if err := Check(dir, spec); err != nil {
			t.Errorf("run go generate ./...: %v", err)
		}
		for _, name := range fileNames(t, dir) {
			text, err := os.ReadFile(filepath.Join(dir, name))
			must(t, err)
			if !bytes.HasPrefix(text, []byte(spec.header())) {
				t.Errorf("%s in %s is not generated", name, dir)
			}
			lines += bytes.Count(text, []byte("\n"))
		}
	}
	if lines >= 40000 {
		t.Errorf("generated/ has %d lines; keep it under 40,000", lines)
	}
}

func TestWriteRepairs(t *testing.T) {
	spec := Spec{Variant: "lattice", Sizes: []int{6}, Package: "counter"}
	damages := map[string]func(path string) error{
		"deleted": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"edited":  func(path string) error { return os.WriteFile(path, []byte(spec.header()+"not Go"), 0o666) },
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "new")
			must(t, Write(dir, spec))
			before := fileNames(t, dir)
			must(t, damage(filepath.Join(dir, "queens_sizes.go")))
			if err := Check(dir, spec); !errors.Is(err, ErrStale) {
				t.Fatalf("Check after the damage: %v", err)
			}
			must(t, Write(dir, spec))
			must(t, Check(dir, spec))
			if after := fileNames(t, dir); !slices.Equal(after, before) {
				t.Errorf("the folder holds %v, want %v", after, before)
			}
		})
	}
}

func TestWriteRemovesOnlyWhatAReleaseWrote(t *testing.T) {
	spec, dir := Spec{Variant: "nested", Sizes: []int{6}, Package: "p"}, t.TempDir()
	released := releasedFiles["nested"]
	defer func() { releasedFiles["nested"] = released }()
	releasedFiles["nested"] = append(slices.Clone(released), "retired.go", "reused.go")
	must(t, Write(dir, spec))
	for name, text := range map[string]string{
		"queens_mine.go":    spec.header() + "\npackage p\n",
		"queens_crew.go":    spec.header() + "\npackage p\n", // a name of another variant
		"queens_reused.go":  "package p\n",
		"queens_retired.go": spec.header() + "\npackage p\n",
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	if err := Check(dir, spec); !errors.Is(err, ErrStale) || !strings.HasSuffix(err.Error(), ": queens_retired.go") {
		t.Errorf("Check: %v", err)
	}
	must(t, Write(dir, spec))
	must(t, Check(dir, spec))
	want := []string{"queens_crew.go", "queens_mine.go", "queens_nested.go", "queens_reused.go"}
	if got := fileNames(t, dir); !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestMayBuild(t *testing.T) {
	for line, want := range map[string]bool{
		"":                              true,
		"//go:build windows && !purego": true,
		"//go:build !go1.24":            true,
		"//go:build ignore || plan9":    true,
		"//go:build !(go1.20 && linux)": true,
		"//go:build !go1.23":            false,
		"//go:build !(go1.20 || linux)": false,
		"//go:build linux && ignore":    false,
		"// +build ignore":              false,
	} {
		if got := mayBuild(line); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestWriteKeepsOthersFiles(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "queens_plan.go")
	must(t, os.WriteFile(mine, []byte("package mine\n"), 0o666))
	err := Write(dir, Spec{Variant: "lattice", Sizes: []int{6}, Package: "mine"})
	if err == nil || !strings.Contains(err.Error(), "queens_plan.go") {
		t.Errorf("got %v, want a refusal that names the file", err)
	}
	must(t, Write(dir, Spec{Variant: "unrolled", Sizes: []int{6}, Package: "mine"}))
	text, err := os.ReadFile(mine)
	must(t, err)
	got, want := fileNames(t, dir), []string{"queens_plan.go", "queens_unrolled.go"}
	if string(text) != "package mine\n" || !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, and the file %q", got, text)
	}
}

func TestOrderOfSizesDoesNotMatter(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, Spec{Variant: "unrolled", Sizes: []int{8, 4, 5, 4}, Package: "p"}))
	must(t, Check(dir, Spec{Variant: "unrolled", Sizes: []int{4, 5, 8}, Package: "p"}))
}

func TestBadSpecsWriteNothing(t *testing.T) {
	for _, spec := range []Spec{
		{Variant: "fastest", Sizes: []int{8}, Package: "p"},
		{Variant: "unrolled", Sizes: nil, Package: "p"},
		{Variant: "unrolled", Sizes: []int{0}, Package: "p"},
		{Variant: "lattice", Sizes: []int{33}, Package: "p"},
		{Variant: "unrolled", Sizes: []int{8}, Package: ""},
		{Variant: "unrolled", Sizes: []int{8}, Package: "func"},
		{Variant: "unrolled", Sizes: []int{8}, Package: "p\nvar X int"},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		if err := Write(dir, spec); err == nil {
			t.Errorf("%+v was accepted", spec)
		}
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%+v made its folder", spec)
		}
	}
}
