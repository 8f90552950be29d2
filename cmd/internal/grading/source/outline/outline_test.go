package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// summary gives each function as Class.name/parameters, with "!" if it has no answer, and then the imports.
func summary(o Outline) string {
	var words []string
	for _, f := range o.Functions {
		word := fmt.Sprintf("%s/%d", strings.Join(append(slices.Clone(f.Holders), f.Name), "."), f.Params)
		if f.NoAnswer {
			word += "!"
		}
		words = append(words, word)
	}
	if o.Runs {
		words = append(words, "runs")
	}
	return strings.Join(append(words, o.Imports...), " ")
}

var samples = []struct {
	read       func(string) Outline
	text, want string
}{
	{C, "/* int a() { */ // int b() { \\\n int c() {\n int d(void) { return '}'; }", "d/0"},
	{C, "#define M { \\\n {\n#include \"a.h\" /* {\n { */\n#include <b/c.h>\nvoid f(int n) {}", `f/1! "a.h" <b/c.h>`},
	{C, "#include <a.h>\r// only returns\rint f(int n) {}", "f/1 <a.h>"},
	{C, "main(argc, argv) int argc; char **argv; { }", "main/2 runs"},
	{C, `auto s = R"x()" int a() {)x"; int k = 1'000; int b(map<int, int> m, int d = 2) {}`, "b/1"},
	{C, "namespace a { class B : C { public: template <class T> T f(T n) const {} }; } int B::g() {}", "a.B.f/1 B.g/0"},
	{C, "struct s *f(int n) {} int t[] = {1}; auto g = [](int n) { return n; };", "f/1 g/-1"},
	{Java, `import a.B; class C { String s = """` + "\n" + `int a() { " """; @A({1}) int b(int n) {} }`, "C.b/1 a.B"},
	{Java, "record R(int n) { static class S { public static void main(String[] a) {} } }", "R.S.main/1! runs"},
	{Rust, `/* /* */ fn a() { */ mod m; fn b<'a>(s: &'a str) -> char { '{' } `, "b/1 m"},
	{Rust, `const S: &str = r#"" fn c() {"#; fn d() {}`, "d/0!"},
	{Rust, "impl<T> A for B<T> { #[inline(always)] pub(crate) fn f(&self, n: [u8; 2]) -> bool {} }", "B.f/1!"},
	{JavaScript, "const a = () => `${1}`; const r = /[/*`]/; function b(n, m = 0) { return `}`; }", "a/0 b/1"},
	{JavaScript, "const c = require('./c'); module.exports = { f(n) { return c; } }; // f(1)", "f/1 ./c"},
	{JavaScript, "function f(n) { console.log(n); }\nconst done = f(8);", "f/1! done/-1 runs"},
	{Go, "const s = `func main() {`\nfunc f(ctx context.Context, n int) int { return 0 }", "f/1"},
	{Go, "package lab\nimport \"os\"\nfunc (b B) g() {}\nfunc main() {}", "main/0! runs os"},
}

func TestOutlines(t *testing.T) {
	for _, c := range samples {
		if got := summary(c.read(c.text)); got != c.want {
			t.Errorf("%s\ngives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestGoUsesOnlyWhatItDoesNotDeclare(t *testing.T) {
	o := Go(`import "fmt"; func f(a int) { ways := ways(a); local := 1; fmt.Println(local, ways, board.size) }`)
	if want := []string{"board", "size", "ways"}; !slices.Equal(o.Uses, want) {
		t.Errorf("got %q, want %q", o.Uses, want)
	}
}

// FuzzOffsets starts from every sample, cut off at each place, as a file that is half written may be.
func FuzzOffsets(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, whole string) {
		for end := range min(len(whole), 200) + 1 {
			text := whole[:end]
			for _, o := range []Outline{C(text), Java(text), Rust(text), JavaScript(text), Go(text)} {
				isPast := func(f Function) bool { return f.Body > len(text) }
				isMisplaced := o.PackageEnd > len(text) || o.PackageEnd < len(o.Package)
				if isMisplaced || slices.ContainsFunc(o.Functions, isPast) {
					t.Errorf("%q gives %+v", text, o)
				}
			}
		}
	})
}
