package cluster

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/longcount/checkpoint"
)

// What a data folder holds.
const (
	formatFile     = "format"
	CheckpointFile = "count.ckpt"
	StreamsFolder  = "jetstream" // the embedded server's choice

	formatMagic = "queens cluster "
)

// openData opens the checkpoint in a data folder, whose lock guards the whole folder, and reports
// whether that is new. It makes what is missing, and changes nothing in a folder that it refuses.
func openData(dir string, c *checkpoint.Count, note checkpoint.Note) (file *checkpoint.File, isNew bool, err error) {
	path := filepath.Join(dir, CheckpointFile)
	info, err := os.Lstat(path)
	isNew = err != nil || info.Mode().IsRegular() && info.Size() == 0
	marked, err := checkFormat(dir, !isNew)
	if err != nil {
		return nil, false, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, false, cli.Usage(err)
	}
	file, err = checkpoint.Open(path, c, note)
	if err != nil {
		return nil, false, err
	}
	if !marked {
		if err := writeFormat(dir); err != nil {
			return nil, false, errors.Join(err, file.Close())
		}
	}
	return file, isNew && file.Done() == 0, nil
}

// checkFormat reports whether the folder is marked with our format already. Without
// a mark, streams are taken for ours only beside a checkpoint, which is opened next.
func checkFormat(dir string, hasCheckpoint bool) (bool, error) {
	path := filepath.Join(dir, formatFile)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, cli.Usage(err)
	}
	mark := strings.Trim(string(data), "\x00 \t\r\n")
	if strings.HasPrefix(formatMagic, mark) { // absent, or cut short by a crash
		if _, err := os.Stat(filepath.Join(dir, StreamsFolder)); err == nil && !hasCheckpoint {
			return false, cli.Usagef("%s %w: it holds the streams of some other NATS server", dir, ErrForeignData)
		}
		return false, nil
	}
	found, ok := strings.CutPrefix(mark, formatMagic)
	if !ok {
		return false, cli.Usagef("%s %w", path, ErrForeignData)
	}
	if found != strconv.Itoa(formatVersion) {
		return false, cli.Usagef("%s: its format version %.20q is %s", dir, found, unknownVersion)
	}
	return true, nil
}

// writeFormat syncs the mark, which must reach the disk before any stream does.
func writeFormat(dir string) error {
	file, err := os.Create(filepath.Join(dir, formatFile))
	if err != nil {
		return err
	}
	_, err = file.WriteString(formatMagic + strconv.Itoa(formatVersion) + "\n")
	return errors.Join(err, file.Sync(), file.Close())
}
