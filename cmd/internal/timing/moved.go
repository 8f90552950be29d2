package timing

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// MovedFrom pairs the files of two comparisons that were made in different folders, such as two checkouts.
// It gives the present name for each old one.
//
// If any file has kept its name, the folder is the same, and a file under another name is another file.
// Otherwise two are a pair if each is the one whose path ends most like the other's. Such a pair shows the
// two folders, which settles the files whose paths end alike in several ways, as old/main.go and new/cmd/main.go do.
func (r *Results) MovedFrom(old *Results) map[string]string {
	before, now := old.files(), r.files()
	for _, e := range before {
		if slices.ContainsFunc(now, func(other Entrant) bool { return other.Name == e.Name }) {
			return nil
		}
	}
	moved := map[string]string{}
	var from, to []string // the two folders
	for _, e := range before {
		match, ok := mostAlike(e, now)
		back, isMutual := mostAlike(match, before)
		if ok && isMutual && back.Name == e.Name {
			moved[e.Name] = match.Name
			from, to = e.address(), match.address()
			shared := sharedEnd(from, to)
			from, to = from[:len(from)-shared], to[:len(to)-shared]
		}
	}
	for _, e := range before {
		for _, other := range now {
			isFree := moved[e.Name] == "" && !slices.Contains(slices.Collect(maps.Values(moved)), other.Name)
			if isFree && isSameBelow(e.address(), from, other.address(), to) {
				moved[e.Name] = other.Name
			}
		}
	}
	return moved
}

// isSameBelow reports whether two addresses are in their folders, and the same from there on.
func isSameBelow(a, folderOfA, b, folderOfB []string) bool {
	shared := len(a) - len(folderOfA)
	if shared < 1 || sharedEnd(a, b) < shared {
		return false
	}
	return slices.Equal(a[:len(a)-shared], folderOfA) && slices.Equal(b[:len(b)-shared], folderOfB)
}

func (r *Results) files() []Entrant {
	return slices.DeleteFunc(slices.Clone(r.Entrants), func(e Entrant) bool { return e.File == "" })
}

// mostAlike reports false if none is alike, or if two are equally so.
func mostAlike(e Entrant, others []Entrant) (best Entrant, ok bool) {
	most := 0
	for _, other := range others {
		switch shared := sharedEnd(e.address(), other.address()); {
		case shared > most:
			best, ok, most = other, true, shared
		case shared == most:
			ok = false
		}
	}
	return best, ok
}

// address gives the parts of an entrant's path, and then the function that the user named, if any.
func (e Entrant) address() []string {
	parts := strings.FieldsFunc(path.Clean(e.File), isSlash)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." })
	if e.Func != "" {
		parts = append(parts, ":"+e.Func)
	}
	return parts
}

func sharedEnd(a, b []string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}
