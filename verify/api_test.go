package verify_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

var recordAPI = flag.String("record-api", "", "record the API of the module in this folder as that of the last release")

const (
	modulePath = "github.com/queens/queens"

	// releasedAPIFile has the declarations of each public package in the last release. They are kept as
	// Go source, since the export data that the apidiff command stores is readable for only two Go releases.
	releasedAPIFile = "../testdata/api/released.txtar"

	// intendedBreaksFile has apidiff's message for each break since then that the changelog explains.
	intendedBreaksFile = "../testdata/api/breaks.txt"
)

func TestReleasedAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every public package")
	}
	if *recordAPI != "" {
		released, _ := loadPublicPackages(t, *recordAPI)
		if err := os.WriteFile(releasedAPIFile, txtar.Format(recordPackages(released)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	record, err := txtar.ParseFile(releasedAPIFile)
	if err != nil {
		t.Fatal(err)
	}
	current, dependencies := loadPublicPackages(t, "..")
	breaks := breaksIn(changesSince(t, record, current, dependencies))
	intended := readIntendedBreaks(t)
	for _, message := range breaks {
		if !slices.Contains(intended, message) {
			t.Errorf("undo this break, or put it in the changelog and in %s:\n%s", intendedBreaksFile, message)
		}
	}
	for _, message := range intended {
		if !slices.Contains(breaks, message) {
			t.Errorf("%s lists what is no break since the last release:\n%s", intendedBreaksFile, message)
		}
	}
}

// If the record left something out, apidiff would take that for an addition, and would later miss its removal.
func TestAPIRecordIsComplete(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every public package")
	}
	current, dependencies := loadPublicPackages(t, "..")
	if report := changesSince(t, recordPackages(current), current, dependencies); len(report.Changes) > 0 {
		t.Errorf("the packages differ from their own record:\n%v", report)
	}
}

func TestAPIBreaksAreNoticed(t *testing.T) {
	const (
		embedding = "type base[T any] struct{}; type P struct{ base[int] }; "
		noBreak   = ""
	)
	for _, c := range []struct{ released, current, want string }{
		{"type S struct{ N int }", "type S struct{ N int; Only []int }", "old is comparable, new is not"},
		{"type S struct{ n int }", "type S struct{ n []int }", "old is comparable, new is not"},
		{"type S struct{ n []int }", "type S struct{ n []int; Only []int }", noBreak},
		{"type I interface{ A() }", "type I interface{ A(); B() }", "I.B: added"},
		{"func F(int)", "func F(int64)", "F: changed"},
		{"func F(a int)", "func F(b int); func G()", noBreak},
		{"const C = 1", "const C = 2", "C: value changed"},
		{"var V error", "", "V: removed"},
		{"type S int; func (S) M()", "type S int; func (*S) M()", "M: removed"},
		{embedding + "func (*base[T]) Place(T)", embedding, "Place"},
	} {
		record := recordPackages(packageOf(t, c.released))
		got := strings.Join(breaksIn(changesSince(t, record, packageOf(t, c.current), nil)), "\n")
		if (got == noBreak) != (c.want == noBreak) || !strings.Contains(got, c.want) {
			t.Errorf("from %q to %q: got %q, want %q", c.released, c.current, got, c.want)
		}
	}
}

func packageOf(t *testing.T, declarations string) []*types.Package {
	t.Helper()
	p, err := checkDeclarations(modulePath+"/p", []byte("package p; "+declarations), nil)
	if err != nil {
		t.Fatal(err)
	}
	return []*types.Package{p}
}

func readIntendedBreaks(t *testing.T) (messages []string) {
	t.Helper()
	text, err := os.ReadFile(intendedBreaksFile)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		message := strings.TrimSpace(line)
		if message != "" && !strings.HasPrefix(message, "#") {
			messages = append(messages, message)
		}
	}
	return messages
}

// byPath holds packages by their import path.
type byPath map[string]*types.Package

// loadPublicPackages returns the packages of a checkout that users can import, and what those import.
func loadPublicPackages(t *testing.T, dir string) (public []*types.Package, dependencies byPath) {
	t.Helper()
	const needs = packages.NeedName | packages.NeedTypes | packages.NeedImports | packages.NeedDeps
	config := &packages.Config{Mode: needs, Dir: dir}
	loaded, err := packages.Load(config, "./gen/...", "./generated/...", "./solvers/...", "./verify/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the packages: ", err)
	}
	dependencies = byPath{}
	for _, p := range loaded {
		if strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		public = append(public, p.Types)
		for path, imported := range p.Imports {
			dependencies[path] = imported.Types
		}
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return public, dependencies
}

func changesSince(t *testing.T, record *txtar.Archive, current []*types.Package, dependencies byPath) apidiff.Report {
	t.Helper()
	importer := recordImporter{record, byPath{}, dependencies}
	released := &apidiff.Module{Path: modulePath}
	for _, file := range record.Files {
		p, err := importer.Import(file.Name)
		if err != nil {
			t.Fatal(err)
		}
		released.Packages = append(released.Packages, p)
	}
	return apidiff.ModuleChanges(released, &apidiff.Module{Path: modulePath, Packages: current})
}

func breaksIn(report apidiff.Report) (messages []string) {
	for _, change := range report.Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	slices.Sort(messages)
	return messages
}

// A recordImporter takes this module's packages from a record, and all others as they are today.
type recordImporter struct {
	record                *txtar.Archive
	checked, dependencies byPath
}

func (r recordImporter) Import(path string) (*types.Package, error) {
	if p := r.checked[path]; p != nil {
		return p, nil
	}
	for _, file := range r.record.Files {
		if file.Name == path {
			p, err := checkDeclarations(path, file.Data, r)
			r.checked[path] = p
			return p, err
		}
	}
	if r.dependencies[path] == nil || strings.HasPrefix(path, modulePath) {
		return nil, fmt.Errorf("the API names a type of %s, which is neither recorded nor imported", path)
	}
	return r.dependencies[path], nil
}

func checkDeclarations(path string, source []byte, importer types.Importer) (*types.Package, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: importer, IgnoreFuncBodies: true}
	return config.Check(path, positions, []*ast.File{file}, nil)
}

func recordPackages(public []*types.Package) *txtar.Archive {
	const comment = "The API of the last release, as TestReleasedAPI wrote it with -record-api. Do not edit it.\n"
	record := &txtar.Archive{Comment: []byte(comment)}
	for _, p := range public {
		recorder := apiRecorder{pkg: p, imports: map[string]bool{}, declarations: map[string]string{}}
		record.Files = append(record.Files, txtar.File{Name: p.Path(), Data: recorder.source()})
	}
	return record
}

// An apiRecorder writes the exported declarations of a package, and the unexported types that those mention.
type apiRecorder struct {
	pkg          *types.Package
	imports      map[string]bool   // by path
	declarations map[string]string // by name
}

func (r apiRecorder) source() []byte {
	for _, name := range r.pkg.Scope().Names() {
		if token.IsExported(name) {
			r.add(r.pkg.Scope().Lookup(name))
		}
	}
	source := fmt.Appendf(nil, "package %s\n", r.pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(r.imports)) {
		source = fmt.Appendf(source, "import %q\n", path)
	}
	for _, name := range slices.Sorted(maps.Keys(r.declarations)) {
		source = append(source, r.declarations[name]+"\n"...)
	}
	return source
}

// typeMention matches a name where a type can stand. A parameter's name is followed by a space, and does not match.
var typeMention = regexp.MustCompile(`(\w+)(?:[]),;}[\n]|$)`)

func (r apiRecorder) add(object types.Object) {
	if r.declarations[object.Name()] != "" {
		return
	}
	declaration := r.declare(object)
	r.declarations[object.Name()] = declaration
	for _, match := range typeMention.FindAllStringSubmatch(declaration, -1) {
		if mentioned, isType := r.pkg.Scope().Lookup(match[1]).(*types.TypeName); isType {
			r.add(mentioned)
		}
	}
}

func (r apiRecorder) declare(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		typed, _, _ := strings.Cut(types.ObjectString(object, r.qualify), " untyped ")
		return typed + " = " + object.Val().ExactString()
	case *types.Func:
		return types.ObjectString(object, r.qualify) + " {}"
	case *types.TypeName:
		if named, isNamed := object.Type().(*types.Named); isNamed && !object.IsAlias() {
			return r.declareType(named)
		}
	}
	return types.ObjectString(object, r.qualify)
}

func (r apiRecorder) declareType(named *types.Named) string {
	declaration := "type " + r.spell(named) + " "
	if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
		declaration += r.spellStruct(fields)
	} else {
		declaration += r.spell(named.Underlying())
	}
	for method := range named.Methods() {
		if method.Exported() {
			signature := strings.TrimPrefix(r.spell(method.Signature()), "func")
			receiver := r.spell(method.Signature().Recv().Type())
			declaration += fmt.Sprintf("\nfunc (%s) %s%s {}", receiver, method.Name(), signature)
		}
	}
	return declaration
}

// spellStruct keeps only one fact about a field that is unexported and not embedded: whether it rules out ==.
func (r apiRecorder) spellStruct(fields *types.Struct) string {
	var lines []string
	for field := range fields.Fields() {
		switch {
		case field.Embedded():
			lines = append(lines, "\t"+r.spell(field.Type())+"\n")
		case field.Exported():
			lines = append(lines, "\t"+field.Name()+" "+r.spell(field.Type())+"\n")
		case !types.Comparable(field.Type()):
			lines = append(lines, "\t_ func()\n")
		}
	}
	return "struct {\n" + strings.Join(slices.Compact(lines), "") + "}"
}

func (r apiRecorder) spell(t types.Type) string { return types.TypeString(t, r.qualify) }

func (r apiRecorder) qualify(p *types.Package) string {
	if p == r.pkg {
		return ""
	}
	r.imports[p.Path()] = true
	return p.Name()
}
