// Package pagetest opens the commands' pages in headless Chromium, for tests.
package pagetest

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/queens/queens/cmd/internal/testenv"
)

// A Screen is the size of a browser's window, in CSS pixels.
type Screen struct{ Width, Height int }

// The screens on which every page must work.
var (
	Phone  = Screen{390, 844}
	Laptop = Screen{1280, 800}
)

// prelude goes before the page. It records the page's errors, and defines what a test's script may call.
const prelude = `<!doctype html><script>
const faults = [];
addEventListener("error", (e) => faults.push(e.message ?? "a load failed"), true);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const all = (selector) => [...document.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();

// inSight tells whether all of an element is in the window, with nothing on top of it.
function inSight(element) {
  const { left, right, top, bottom } = box(element);
  const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
  return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}
</script>`

// window holds the page in a frame, since Chromium makes no window as narrow as a phone.
const window = `<!doctype html><body style="margin: 0">
<iframe src="page.html" width="%d" height="%d" style="border: 0"></iframe>
<script>onmessage = (event) => (document.title = "result:" + encodeURIComponent(event.data))</script>`

// Browse opens a page, runs the body of an async function in it, and returns the text that this returns.
// The function may call what prelude defines. Its sleep takes no real time.
func Browse(t testing.TB, screen Screen, page, script string) string {
	t.Helper()
	dir := t.TempDir()
	save(t, dir, "page.html", prelude+page+`<script>onload = () => (async () => {`+script+`})()
		.catch(String).then((text) => parent.postMessage(faults.join() || String(text), "*"))</script>`)
	address := save(t, dir, "window.html", fmt.Sprintf(window, screen.Width, screen.Height))
	dom := chromium(t, "--window-size=1400,1100", "--virtual-time-budget=20000", "--dump-dom", address)
	match := regexp.MustCompile(`<title>result:(.*?)</title>`).FindSubmatch(dom)
	if match == nil {
		t.Fatalf("Chromium gave no result: %.200s", dom)
	}
	text, err := url.PathUnescape(string(match[1]))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Print prints a page on A4 paper, and returns the text on the sheets, laid out in lines.
func Print(t testing.TB, page string) string {
	t.Helper()
	pdftotext, dir := testenv.Need(t, "pdftotext"), t.TempDir()
	address := save(t, dir, "page.html", page+"<style>@page { size: A4 }</style>")
	pdf := filepath.Join(dir, "page.pdf")
	chromium(t, "--no-pdf-header-footer", "--print-to-pdf="+pdf, address)
	text, err := exec.CommandContext(t.Context(), pdftotext, "-layout", pdf, "-").Output()
	if err != nil {
		t.Fatal("pdftotext: ", err)
	}
	return string(text)
}

// save writes a file, and returns its address.
func save(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "file://" + path
}

func chromium(t testing.TB, args ...string) []byte {
	t.Helper()
	args = append(args,
		"--headless", "--disable-gpu", "--no-first-run", "--user-data-dir="+t.TempDir(),
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 || os.Getenv("QUEENS_CI") != "" { // its sandbox refuses root, and many containers
		args = append(args, "--no-sandbox")
	}
	out, err := exec.CommandContext(t.Context(), testenv.Need(t, "chromium"), args...).Output()
	if err != nil {
		t.Fatal("Chromium: ", err)
	}
	return out
}
