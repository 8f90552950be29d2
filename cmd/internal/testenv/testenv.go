// Package testenv is for tests that need more than Go.
package testenv

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// Need returns the path of a program. Without it the test is skipped, or fails
// if QUEENS_CI is set, as .ci/run has it.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("QUEENS_CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// Browse opens a page in Chromium, runs the body of an async function in it, and returns
// the text that this returns. The function may wait with "await sleep(ms)", which takes no real time.
func Browse(t testing.TB, page, script string) string {
	t.Helper()
	browser, dir := Need(t, "chromium"), t.TempDir()
	path := filepath.Join(dir, "page.html")
	page = `<!doctype html><script>const faults = []; addEventListener("error", (e) => faults.push(e.message ?? "a load failed"), true)</script>` + page + `<script>
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
(async () => {` + script + `})().catch(String).then((text) => (document.title = "result:" + encodeURIComponent(faults.join() || text)));
</script>`
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + dir, "--window-size=500,900", "--virtual-time-budget=20000", "--dump-dom"}
	if os.Geteuid() == 0 || os.Getenv("QUEENS_CI") != "" { // its sandbox refuses root, and many containers
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.CommandContext(t.Context(), browser, append(args, "file://"+path)...).Output()
	match := regexp.MustCompile(`<title>result:(.*?)</title>`).FindSubmatch(dom)
	if err != nil || match == nil {
		t.Fatalf("Chromium gave no result (%v): %.200s", err, dom)
	}
	text, err := url.PathUnescape(string(match[1]))
	if err != nil {
		t.Fatal(err)
	}
	return text
}
