package trial

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// A Watch finds out which kernels of some tables never run.
type Watch struct {
	// Counts, if set, says whether a call with these arguments counts as a run.
	Counts func(args []reflect.Value) bool

	mu    sync.Mutex
	unrun map[string]bool
}

// Table watches every function in the structs and arrays that table points to.
// Each is put back once it has run, so watching costs no time.
func (w *Watch) Table(name string, table reflect.Value) { eachKernel(name, table, w.function) }

// eachKernel visits every function of a table, in a place where it can be set.
func eachKernel(name string, table reflect.Value, visit func(name string, place reflect.Value)) {
	table = reflect.Indirect(table)
	switch table.Kind() {
	case reflect.Struct:
		for i := range table.NumField() {
			eachKernel(name+"."+table.Type().Field(i).Name, table.Field(i), visit)
		}
	case reflect.Array:
		for i := range table.Len() {
			eachKernel(fmt.Sprintf("%s[%d]", name, i), table.Index(i), visit)
		}
	case reflect.Func:
		if !table.IsNil() {
			visit(name, reflect.NewAt(table.Type(), unsafe.Pointer(table.UnsafeAddr())).Elem())
		}
	}
}

func (w *Watch) function(name string, place reflect.Value) {
	if w.unrun == nil {
		w.unrun = map[string]bool{}
	}
	w.unrun[name] = true
	kernel := reflect.ValueOf(place.Interface())
	place.Set(reflect.MakeFunc(place.Type(), func(args []reflect.Value) []reflect.Value {
		if w.Counts == nil || w.Counts(args) {
			w.mu.Lock()
			delete(w.unrun, name)
			place.Set(kernel)
			w.mu.Unlock()
		}
		return kernel.Call(args)
	}))
}

// Unrun returns the names of the kernels that have not run.
func (w *Watch) Unrun() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.unrun))
}
