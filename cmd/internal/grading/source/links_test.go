//go:build unix

package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnswersAreNotReadThroughALink(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(save(t, t.TempDir(), "private", "8 1 secret\n"), filepath.Join(dir, "calls")); err != nil {
		t.Fatal(err)
	}
	if log, err := readCalls(dir); log.calls != nil || err != nil {
		t.Errorf("%+v, %v", log, err)
	}
}

func TestModuleIsNotReadThroughALink(t *testing.T) {
	needToolchain(t, "a.go")
	dir := folderWith(t, withAssembly())
	if err := os.Symlink(save(t, t.TempDir(), "private", "the_secret\n"), filepath.Join(dir, "go.mod")); err != nil {
		t.Fatal(err)
	}
	_, err := packageAt(t, dir).Compile(t.Context(), Options{})
	if err == nil || !strings.Contains(err.Error(), "is a link") {
		t.Errorf("got %v", err)
	}
}
