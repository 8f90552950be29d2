package timing

import (
	"slices"
	"testing"
)

func TestLabels(t *testing.T) {
	const long = "java -Xmx4g -cp build Queens --size {n}"
	for _, test := range []struct{ commands, want []string }{
		{[]string{"./peer{n}", "python3  a.py {n}"}, []string{"./peer{n}", "python3 a.py {n}"}},
		{[]string{"/usr/local/bin/python3 /home/me/a.py {n}"}, []string{"python3 a.py"}},
		{[]string{"python3 class/first/main.py {n}", "python3 class/second/main.py {n}"}, []string{"first", "second"}},
		{[]string{long + " --fast", long + " --slow"}, []string{"--fast", "--slow"}},
		{[]string{long, long}, []string{"java -Xmx4g -cp buil… #1", "java -Xmx4g -cp buil… #2"}},
		{[]string{"./a {n}", "./a {n}"}, []string{"a #1", "a #2"}},
		{[]string{"/home/me/projects/queens/lattice {n}"}, []string{"lattice #1"}},
	} {
		if got := Labels(test.commands, []string{"lattice"}); !slices.Equal(got, test.want) {
			t.Errorf("%q: %q, want %q", test.commands, got, test.want)
		}
	}
}

func TestMachineNamesItsWidestVectors(t *testing.T) {
	for want, m := range map[string]Machine{
		"AVX-512, linux/amd64, go": {Arch: "amd64", AVX2: true, AVX512: true},
		"AVX2, linux/amd64, go":    {Arch: "amd64", AVX2: true},
		"NEON, linux/arm64, go":    {Arch: "arm64", NEON: true},
		"linux/386, go":            {Arch: "386"},
	} {
		m.OS, m.Go = "linux", "go"
		if m.String() != want {
			t.Errorf("got %q, want %q", m, want)
		}
	}
}

func TestSeconds(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0 s", 1.234e-7: "123 ns", 0.00099996: "1.00 ms", 0.001: "1.00 ms",
		0.09996: "100 ms", 12.34: "12.3 s", 4321: "4320 s",
	} {
		if got := Seconds(seconds, 3); got != want {
			t.Errorf("%v: %s, want %s", seconds, got, want)
		}
	}
}
