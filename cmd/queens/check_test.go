package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
)

func TestCheckRefusesALongFileUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "long.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // nothing is written to it
	if err := file.Truncate(judge.MaxOutput + 1); err != nil {
		t.Fatal(err)
	}
	cmd := checkCommand()
	cmd.SetIn(file)
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	cmd.SetArgs([]string{"8"})
	err = cmd.ExecuteContext(t.Context())
	if read, _ := file.Seek(0, io.SeekCurrent); !errors.Is(err, judge.ErrTooLong) || read > 0 {
		t.Errorf("got %v after %d bytes", err, read)
	}
}
