package verify_test

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var updateAPI = flag.Bool("update-api", false, "add the exported names of the module to those that are promised")

// releasedAPI has a line for each exported name of every release. No line may ever go.
const releasedAPI = "../testdata/api.txt"

func TestReleasedAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every public package")
	}
	released, err := os.ReadFile(releasedAPI)
	if err != nil {
		t.Fatal(err)
	}
	now := exportedAPI(t)
	for line := range strings.Lines(string(released)) {
		if line = strings.TrimSpace(line); !slices.Contains(now, line) {
			t.Errorf("lost or changed: %s", line)
		}
	}
	if *updateAPI && !t.Failed() {
		if err := os.WriteFile(releasedAPI, []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func exportedAPI(t *testing.T) (lines []string) {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: ".."}, "./gen", "./generated/...", "./solvers", "./verify")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the packages: ", err)
	}
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				for _, fact := range factsOf(object) {
					lines = append(lines, p.Name+"."+name+fact)
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

// factsOf says what a program can rely on. A struct may gain a field, but an interface no method.
func factsOf(object types.Object) (facts []string) {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %v", spelled(object.Type()), object.Val())}
	case *types.TypeName:
		fields, isStruct := object.Type().Underlying().(*types.Struct)
		if !isStruct {
			facts = append(facts, " type "+spelled(object.Type().Underlying()))
		} else {
			facts = append(facts, " struct")
			for field := range fields.Fields() {
				if field.Exported() {
					facts = append(facts, "."+field.Name()+" "+spelled(field.Type()))
				}
			}
		}
		if types.Comparable(object.Type()) {
			facts = append(facts, " comparable")
		}
		for mark, receiver := range map[string]types.Type{".": object.Type(), "*.": types.NewPointer(object.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				if method.Obj().Exported() {
					facts = append(facts, mark+method.Obj().Name()+" "+spelled(method.Type()))
				}
			}
		}
		return facts
	}
	return []string{" " + spelled(object.Type())}
}

// parameterName matches what a caller cannot see.
var parameterName = regexp.MustCompile(`([(,] ?)[a-z_]\w* `)

func spelled(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1")
}
