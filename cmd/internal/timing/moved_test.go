package timing

import (
	"maps"
	"strings"
	"testing"
)

func withFiles(names string) *Results {
	r := &Results{Entrants: []Entrant{{Name: "bitmask"}}}
	for name := range strings.FieldsSeq(names) {
		file, function, _ := strings.Cut(name, ":")
		r.Entrants = append(r.Entrants, Entrant{Name: name, File: file, Func: function})
	}
	return r
}

func TestMovedFiles(t *testing.T) {
	for _, test := range []struct{ old, now, want string }{
		{"old:A old:B", "new:B new:A new:C", "old:A>new:A old:B>new:B"},
		{"base/a:F base/b:F", "a:F b:F", "base/a:F>a:F base/b:F>b:F"},
		{"old/mine.py old/twelve", "new/mine.py new/twelve/", "old/mine.py>new/mine.py old/twelve>new/twelve/"},
		{"old:F old/a:F", "new:F new/a:F", "old:F>new:F old/a:F>new/a:F"},
		{"old:F old/a:F", ".:F a:F", "old:F>.:F old/a:F>a:F"},
		{"old/a:F old/b:F", "new/a:F new/c:F", "old/a:F>new/a:F"},
		{"old/ada.py", "new/bob.py", ""},
		{"old:A", "old:B", ""},
		{"old/q.py", "new/a/q.py new/b/q.py", ""},
		{"class/ada/q.py class/cyd/q.py", "class/bob/q.py class/cyd/q.py", ""},
	} {
		want := map[string]string{}
		for pair := range strings.FieldsSeq(test.want) {
			from, to, _ := strings.Cut(pair, ">")
			want[from] = to
		}
		if got := withFiles(test.now).MovedFrom(withFiles(test.old)); !maps.Equal(got, want) {
			t.Errorf("from %s to %s: got %v, want %v", test.old, test.now, got, want)
		}
	}
}
