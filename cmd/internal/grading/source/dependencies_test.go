package source

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/queens/queens/cmd/internal/testenv"
)

func TestOnlyTheBuildReadsTheModuleCache(t *testing.T) {
	needToolchain(t, "a.go")
	needSandbox(t)
	tools, err := toolchainOf(t.Context(), golang, nil)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"count.go": fmt.Sprintf(`package mine
import ("os"; "golang.org/x/mod/semver")
func Count(n int) int { return n + semver.Compare("v1.0.0", "v2.0.0") }
func Peek(n int) (int, error) { entries, err := os.ReadDir(%q); return len(entries), err }
`, filepath.Join(tools.goPaths.moduleCache, "golang.org"))}
	for _, name := range []string{"go.mod", "go.sum"} { // this project's dependencies are on the machine
		text, err := os.ReadFile("../../../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	dir := t.TempDir()
	saveAll(t, filepath.Join(dir, "mine"), files)
	got := outcomes(t, dir, []string{"mine"}, []string{"Count", "Peek"})
	if !fits(got, "mine:Count => count 3\nmine:Peek => crash: Peek(4) returned an error: …") {
		t.Error(got)
	}
}

// packedCrate gives the crate "two" as a registry holds it.
func packedCrate(t *testing.T) []byte {
	t.Helper()
	dir := t.TempDir()
	save(t, dir, "two-1.0.0/Cargo.toml", "[package]\nname = \"two\"\nversion = \"1.0.0\"\n")
	save(t, dir, "two-1.0.0/src/lib.rs", "pub const TWO: u32 = 2;")
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	if err := cmp.Or(archive.AddFS(os.DirFS(dir)), archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// mirrorOfTwo serves a sparse registry that has one crate.
func mirrorOfTwo(t *testing.T) *httptest.Server {
	t.Helper()
	packed := packedCrate(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		const entry = `{"name": "two", "vers": "1.0.0", "deps": [], "features": {}, "cksum": "%x"}`
		w.Header().Set("ETag", "1")
		switch r.URL.Path {
		case "/config.json":
			_, _ = fmt.Fprintf(w, `{"dl": "http://%s/crates"}`, r.Host)
		case "/3/t/two":
			_, _ = fmt.Fprintf(w, entry, sha256.Sum256(packed))
		default:
			_, _ = w.Write(packed)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestCargoGetsDownloadsButNoCredentials(t *testing.T) {
	needToolchain(t, "a.rs")
	needSandbox(t)
	cargo, mirror, dir := testenv.Need(t, "cargo"), mirrorOfTwo(t), t.TempDir()
	home := filepath.Join(dir, "home")
	t.Setenv("CARGO_HOME", home)
	saveAll(t, dir, map[string]string{
		"home/credentials.toml": "[registry]\ntoken = \"secret\"",
		"home/config.toml": fmt.Sprintf(`source.crates-io.replace-with = "mirror"
registries.mirror = { index = "sparse+%s/", token = "secret" }`, mirror.URL),
		"mine/Cargo.toml":  "[package]\nname = \"mine\"\nversion = \"0.1.0\"\n[dependencies]\ntwo = \"1\"",
		"mine/src/main.rs": `extern crate two; fn main() { println!("{} {}", two::TWO, env!("SEEN")) }`,
		"mine/build.rs": fmt.Sprintf(`fn main() {
	let mut seen = false;
	for home in &[%q, &std::env::var("CARGO_HOME").unwrap()] {
		for file in &["config.toml", "credentials.toml"] {
			let text = std::fs::read_to_string(std::path::Path::new(home).join(file));
			seen |= text.unwrap_or_default().contains("secret");
		}
	}
	println!("cargo:rustc-env=SEEN={}", seen);
}`, home),
	})
	fetch := exec.CommandContext(t.Context(), cargo, "fetch")
	fetch.Dir = filepath.Join(dir, "mine")
	if out, err := fetch.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	mirror.Close()
	if got := outcomes(t, dir, []string{"mine"}, nil); got != "mine/src/main.rs => 2 false" {
		t.Error(got)
	}
}
