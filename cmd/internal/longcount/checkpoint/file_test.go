package checkpoint

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/queens/queens/solvers"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Stored files rely on every byte here. The checksums are zlib's CRC-32.
func TestFormatIsPinned(t *testing.T) {
	problem := solvers.Problem{
		N:       30,
		Placed:  []solvers.Square{{Row: 3, Col: 1}, {Row: 4, Col: 3}},
		Blocked: []solvers.Square{{Row: 0, Col: 7}},
	}
	path := tempPath(t)
	mustResume(t, path, countOf(problem, &toyPlan{name: "toy-1", batches: 3}), Shard{2, 2})
	const want = `queens checkpoint 1
count n 30 placed 3,1;4,3 blocked 0,7 plan toy-1 batches 3 costs 734d9141 87dca1f1
shard 2/2 fe1ae011
0 0 e40822bb
1 18446744073709551616 14177317
`
	if got := read(t, path); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestCutAtEveryByte(t *testing.T) {
	c, plan := toy(8)
	path := tempPath(t)
	mustResume(t, path, c, Whole)
	whole := read(t, path)
	for cut := range len(whole) + 1 {
		write(t, path, whole[:cut])
		plan.counted.Store(0)
		var told notes
		l, err := resume(t, path, c, Whole, told.note)
		must(t, err)
		wantTotal(t, l, plan.want())
		// A line that lacks only its end is whole.
		kept := max(strings.Count(whole[:min(cut+1, len(whole))], "\n")-2, 0)
		counted, left := int(plan.counted.Load()), read(t, path)
		if counted != plan.batches-kept || left != whole || told.Len() > 0 {
			t.Fatalf("cut at %d: kept %d records, counted %d, said %q, and left\n%s", cut, kept, counted, &told, left)
		}
	}
}

func TestEveryFlippedByte(t *testing.T) {
	c, plan := toy(5)
	path := tempPath(t)
	mustResume(t, path, c, Whole)
	whole := read(t, path)
	for at := range len(whole) {
		for _, bits := range []byte{0x01, 0x20, 0xff} {
			flipped := []byte(whole)
			flipped[at] ^= bits
			write(t, path, string(flipped))
			plan.counted.Store(0)
			var told notes
			l, err := resume(t, path, c, Whole, told.note)
			if at < len(c.opening()) {
				if err == nil || read(t, path) != string(flipped) {
					t.Fatalf("byte %d of the header: got %v, and left\n%s", at, err, read(t, path))
				}
				continue
			}
			must(t, err)
			wantTotal(t, l, plan.want())
			// A flipped line end spoils two lines, or at the very end looks like a torn write.
			counted := plan.counted.Load()
			noticed := counted > 0 && strings.Contains(told.String(), "damaged")
			if counted > 2 || at < len(whole)-1 && !noticed {
				t.Fatalf("byte %d: counted %d batches again, and said %q", at, counted, &told)
			}
		}
	}
}

var errFull = errors.New("no space left on device")

// A smallDisk takes room bytes more.
type smallDisk struct {
	disk
	room int
}

func (d *smallDisk) Write(p []byte) (int, error) {
	n, err := d.disk.Write(p[:min(len(p), d.room)])
	d.room -= n
	if n < len(p) {
		err = errFull
	}
	return n, err
}

func TestDiskFullAtEveryByte(t *testing.T) {
	c, plan := toy(5)
	path := tempPath(t)
	mustResume(t, path, c, Whole)
	whole := read(t, path)
	for room := range len(whole) - len(c.opening()) {
		write(t, path, "")
		f, err := Open(path, c, quiet)
		must(t, err)
		f.disk = &smallDisk{f.disk, room}
		if err := f.Task(Whole).Run(t.Context(), solvers.Options{Threads: 2}); !errors.Is(err, errFull) {
			t.Fatalf("with room for %d bytes: %v", room, err)
		}
		must(t, f.Close())
		wantTotal(t, mustResume(t, path, c, Whole), plan.want())
	}
}

type failingSync struct{ disk }

func (failingSync) Sync() error { return errFull }

// NFS reports a full disk only at a sync. That must come, and stop the work,
// even if no further batch ends for hours.
func TestFailedSyncStopsTheWork(t *testing.T) {
	c, _ := toy(5)
	f, err := Open(tempPath(t), c, quiet)
	must(t, err)
	f.disk = failingSync{f.disk}
	err = f.Keep(t.Context(), func(ctx context.Context) error {
		must(t, f.Add(Record{0, new(big.Int)}))
		<-ctx.Done()
		return ctx.Err()
	})
	wantError(t, err, errFull.Error())
	must(t, f.Close())
}

func TestRefusedFilesStayUntouched(t *testing.T) {
	c, _ := toy(5)
	square := []solvers.Square{{Row: 1, Col: 2}}
	other := func(p solvers.Problem, name string, batches int) string {
		return countOf(p, &toyPlan{name: name, batches: batches}).opening() + "torn"
	}
	changedCosts := c.header
	changedCosts.costs++
	one, two := c.FormatRecord(Record{1, big.NewInt(1)}), c.FormatRecord(Record{1, big.NewInt(2)})
	for words, text := range map[string]string{
		"not a checkpoint":            "dear diary\n",
		"is not a checkpoint":         strings.Repeat("\x00", 3*maxLine),
		`version "2" is unknown`:      strings.Replace(c.opening(), "checkpoint 1", "checkpoint 2", 1),
		"line 2":                      strings.Replace(c.opening(), "n 30", "n 31", 1),
		"n = 29, not 30":              other(solvers.Problem{N: 29}, "toy-1", 5),
		"placed queens are 1,2":       other(solvers.Problem{N: 30, Placed: square}, "toy-1", 5),
		"blocked squares are 1,2":     other(solvers.Problem{N: 30, Blocked: square}, "toy-1", 5),
		`under the plan "toy-2"`:      other(c.Problem(), "toy-2", 5),
		"has other batches":           other(c.Problem(), "toy-1", 6),
		"other batches than":          "queens checkpoint 1\n" + withChecksum(0, changedCosts.String()) + "\n",
		"line 4: batch 1 has two val": c.opening() + one + "\n" + two + "\ntorn",
	} {
		path := tempPath(t)
		write(t, path, text)
		_, err := Open(path, c, quiet)
		wantError(t, err, words)
		if read(t, path) != text {
			t.Errorf("%s: the file changed", words)
		}
	}
	_, err := Open(t.TempDir(), c, quiet)
	wantError(t, err, "not a plain file")
}

func TestFileInUse(t *testing.T) {
	c, plan := toy(5)
	path := tempPath(t)
	first, err := Open(path, c, quiet)
	must(t, err)
	_, err = Open(path, c, quiet)
	wantError(t, err, "another process is using it")
	must(t, first.Close())
	wantTotal(t, mustResume(t, path, c, Whole), plan.want())
}

func TestWhatCopyingDoesToAFile(t *testing.T) {
	c, plan := toy(5)
	path := tempPath(t)
	mustResume(t, path, c, Whole)
	whole := read(t, path)
	foreign, _ := toy(6)
	for name, text := range map[string]string{
		"Windows":         "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n"),
		"twice":           whole + "\n\n" + whole,
		"zeros":           whole + strings.Repeat("\x00", 3*maxLine),
		"foreign records": whole + foreign.FormatRecord(Record{1, big.NewInt(7)}) + "\n",
		"past the end":    whole + c.FormatRecord(Record{5, big.NewInt(7)}) + "\n",
	} {
		write(t, path, text)
		plan.counted.Store(0)
		wantTotal(t, mustResume(t, path, c, Whole), plan.want())
		if plan.counted.Load() > 0 {
			t.Errorf("%s: records were lost", name)
		}
	}
}

func TestProgressIsByCostAndSurvivesAResume(t *testing.T) {
	c, _ := toy(100)
	path := tempPath(t)
	var shares []float64
	for _, stopAt := range []int{40, -1} {
		f, err := Open(path, c, quiet)
		must(t, err)
		task := f.Task(Whole)
		if len(shares) > 0 && (task.Done() != 40 || task.Share() != shares[39]) {
			t.Fatalf("resumed at %d batches and %v, but stopped at 40 and %v", task.Done(), task.Share(), shares[39])
		}
		ctx, cancel := context.WithCancel(t.Context())
		err = task.Run(ctx, solvers.Options{Threads: 1, Progress: func(done float64) {
			shares = append(shares, done)
			if len(shares) == stopAt {
				cancel()
			}
		}})
		if !errors.Is(err, ctx.Err()) {
			t.Fatal(err)
		}
		cancel()
		must(t, f.Close())
	}
	var want []float64
	var cost uint64
	for batch := range c.Batches() {
		cost += c.Cost(batch)
		want = append(want, float64(cost)/float64(c.cost))
	}
	if !slices.Equal(shares, want) {
		t.Errorf("got %v, want %v", shares, want)
	}
}

func TestAMillionBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	c, plan := toy(1_000_000)
	path := tempPath(t)
	mustResume(t, path, c, Shard{1, 4})
	wantTotal(t, mustResume(t, path, c, Whole), plan.want())
	if counted := plan.counted.Load(); counted != 1_000_000 {
		t.Errorf("counted %d batches", counted)
	}
}

// Whatever follows a sound header, the total is exact.
func FuzzResume(f *testing.F) {
	c, plan := toy(4)
	path := tempPath(f)
	mustResume(f, path, c, Shard{1, 2})
	f.Add(strings.TrimPrefix(read(f, path), c.opening()))
	f.Add("1 5 00000000\n\x00\r\n ")
	f.Fuzz(func(t *testing.T, tail string) {
		write(t, path, c.opening()+tail)
		wantTotal(t, mustResume(t, path, c, Whole), plan.want())
		plan.counted.Store(0)
		mustResume(t, path, c, Whole)
		if plan.counted.Load() > 0 {
			t.Errorf("records were lost:\n%s", read(t, path))
		}
	})
}
