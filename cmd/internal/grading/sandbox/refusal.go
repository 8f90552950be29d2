package sandbox

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The words that runtimes have for the errors which the guards give. They are compiled
// on first use, since every launcher would pay for them.
var (
	networkError = lazily(`(?i)network is down|ENETDOWN|` +
		`failure in name resolution|EAI_AGAIN|UnknownHostException|nodename nor servname`)
	refusedError = lazily(`(?i)permission ?denied|not permitted|AccessDeniedException|` +
		`function not implemented|ENOSYS|cross-device link|AF_UNIX path too long`)
	pathInLine = lazily(`['"\x60‘](\.{0,2}/[^'"\x60’]*)['"\x60’]|(?:^|\s)(\.{0,2}/[^\s:'"]+)`)
)

const triedNetwork = "it tried to use the network"

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Refusal says what the sandbox refused a process, as far as its standard error tells, in a
// phrase such as "it tried to use /home/ada/notes". It is empty if nothing shows.
func (s *Sandbox) Refusal(stderr string) string {
	if !s.launches || stderr == "" {
		return ""
	}
	if networkError().MatchString(stderr) {
		return triedNetwork
	}
	if s.Level == None { // the refusal is then the system's own
		return ""
	}
	var other string
	for _, line := range slices.Backward(strings.Split(stderr, "\n")) {
		if !refusedError().MatchString(line) {
			continue
		}
		if paths := pathInLine().FindAllStringSubmatch(line, -1); paths != nil {
			last := paths[len(paths)-1] // a compiler first names the source
			return "it tried to use " + last[1] + last[2]
		}
		other = "it tried something that is refused (" + strings.TrimSpace(line) + ")"
	}
	return other
}
