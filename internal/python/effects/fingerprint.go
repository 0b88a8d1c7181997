package effects

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Fingerprint stands for all the kept values that some functions can reach.
// The zero Fingerprint stands for values that cannot all be seen.
type Fingerprint [sha256.Size]byte

// Same reports whether functions of one program are certain to behave alike with either set of kept values.
func (f Fingerprint) Same(other Fingerprint) bool { return f == other && f != Fingerprint{} }

// TakeFingerprint gives that of some functions, any of which may be absent.
func TakeFingerprint(module *eval.Module, functions ...eval.Value) (fingerprint Fingerprint) {
	w := &fingerprinter{module: module, sum: sha256.New(), numbers: map[eval.Value]int{}}
	for _, function := range functions {
		if !w.write(function, 0) {
			return Fingerprint{}
		}
	}
	w.sum.Sum(fingerprint[:0])
	return fingerprint
}

type fingerprinter struct {
	module *eval.Module
	sum    hash.Hash
	// A value that is met again is written as a number, so that two names of one list differ from two equal lists.
	numbers map[eval.Value]int
}

// write reports false if the value cannot all be seen.
func (w *fingerprinter) write(v eval.Value, depth int) bool {
	kind, items := takeApart(w.module, v)
	if kind == inert {
		return w.writeInert(v)
	}
	if kind == opaque || depth > mostNesting {
		return false
	}
	if number, met := w.numbers[v]; met {
		fmt.Fprintf(w.sum, "again %d;", number)
		return true
	}
	w.numbers[v] = len(w.numbers)
	switch {
	case kind == pythonFunction:
		items = w.readBy(v.Function())
	case kind == userClass:
		items = membersOf(v.AsType())
	case v.Type().User != nil:
		names, _ := v.Attributes()
		items = slices.Concat(items, []eval.Value{v.Type().Value(), eval.Str(fmt.Sprint(names))})
	case kind == cache && !w.isEmpty(v):
		return false
	case GrowsWhenRead(v):
		items = append(items, attribute(w.module, v, "default_factory"))
	case kind == container && v.Kind() == eval.KindObject:
		items = append(items, attribute(w.module, v, "maxlen"))
	}
	fmt.Fprintf(w.sum, "%s of %d;", v.TypeName(), len(items))
	for _, item := range items {
		if !w.write(item, depth+1) {
			return false
		}
	}
	return true
}

func (w *fingerprinter) writeInert(v eval.Value) bool {
	if v.IsInt() { // most of a large table, so it is spared the evaluator
		fmt.Fprintf(w.sum, "%d;", v.Int())
		return true
	}
	text := "absent"
	if !v.IsAbsent() && w.module.Try(func(t *eval.Thread) { text = t.Repr(v) }) != nil {
		return false
	}
	fmt.Fprintf(w.sum, "%q;", text)
	return true
}

// readBy lists what decides a function's behaviour: which code it is, its attributes and defaults,
// and what its names stand for.
func (w *fingerprinter) readBy(f *eval.Function) []eval.Value {
	names, values := f.Attributes()
	values = append(values, eval.Str(fmt.Sprint(f.Scope().Node.Range(), names)))
	for _, p := range f.Parameters() {
		values = append(values, p.Default)
	}
	// Every name is looked up, a local one too. That can only add values that do not matter.
	syntax.Inspect(f.Scope().Node, func(node syntax.Node) bool {
		if name, isName := node.(*syntax.Name); isName {
			v, _ := f.Lookup(name.ID)
			values = append(values, v)
		}
		return true
	})
	return values
}

// membersOf lists what decides a class's behaviour.
func membersOf(class *eval.Type) (values []eval.Value) {
	for _, base := range class.User.Bases()[1:] {
		values = append(values, base.Value())
	}
	names, _ := class.User.Members()
	for _, name := range names {
		m := class.User.Lookup(name)
		values = append(values, eval.Str(name), eval.Int(int64(m.Kind)))
		switch m.Kind {
		case eval.DataMember:
			values = append(values, m.Value)
		case eval.GeneratedMember:
		default:
			values = append(values, m.Functions()...)
		}
	}
	if d := class.User.Dataclass(); d != nil {
		for _, field := range d.Fields {
			values = append(values, field.Default, field.Factory)
		}
	}
	return append(values, eval.Str(class.QualifiedName()))
}

func (w *fingerprinter) isEmpty(cache eval.Value) (empty bool) {
	_ = w.module.Try(func(t *eval.Thread) { // if this fails, the cache is not known to be empty
		info := t.Call(t.GetAttr(cache, "cache_info"))
		empty = !t.GetAttr(info, "currsize").Truth()
	})
	return empty
}
