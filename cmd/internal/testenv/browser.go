package testenv

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// scriptedPage takes a page and a script. It puts the page's errors, or else the script's result, in the title.
const scriptedPage = `<!doctype html><script>
const faults = [];
addEventListener("error", (e) => faults.push(e.message ?? "a load failed"), true);
</script>%s<script>
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
(async () => {%s})()
	.catch(String)
	.then((text) => (document.title = "result:" + encodeURIComponent(faults.join() || text)));
</script>`

// Browse opens a page in Chromium, runs the body of an async function in it, and returns
// the text that this returns. The function may wait with "await sleep(ms)", which takes no real time.
func Browse(t testing.TB, page, script string) string {
	t.Helper()
	browser, dir := Need(t, "chromium"), t.TempDir()
	path := filepath.Join(dir, "page.html")
	if err := os.WriteFile(path, fmt.Appendf(nil, scriptedPage, page, script), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=" + dir,
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--window-size=500,900", "--virtual-time-budget=20000", "--dump-dom",
	}
	if os.Geteuid() == 0 || inCI() { // its sandbox refuses root, and many containers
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
