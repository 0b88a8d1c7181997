package input

import (
	"errors"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Records and enum members are typed as Python prints them: Board(turn=1), Color.RED. They are read as frozen objects,
// so that they can go to any copy of the rules.

// WithClasses lets the reader take the classes of a module. It returns the reader.
func (r *Reader) WithClasses(module *eval.Module, classes *shape.Classes) *Reader {
	r.module = module
	r.classes = classes
	return r
}

// dictTypes are those that a word may call.
var dictTypes = map[string]*eval.Type{
	shape.PlainDict:   eval.DictType,
	shape.Counter:     stdlib.CounterType,
	shape.DefaultDict: stdlib.DefaultDictType,
}

// dottedName gives that of an expression such as Game.Board, or "" for an expression of any other form.
func dottedName(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.Name:
		return n.ID
	case *syntax.Attribute:
		if owner := dottedName(n.Value); owner != "" {
			return owner + "." + n.Attr
		}
	}
	return ""
}

// isClassName reports whether a dotted name starts as that of one of the rules' classes does.
func (r *Reader) isClassName(name string) bool {
	first, _, _ := strings.Cut(name, ".")
	startsAlike := func(class string) bool { return class == first || strings.HasPrefix(class, first+".") }
	return slices.ContainsFunc(r.classes.Names(), startsAlike)
}

// isConstantCall reports whether a call makes a set, a sum, a dict or a record, of constants.
func (r *Reader) isConstantCall(call *syntax.Call) bool {
	name := dottedName(call.Func)
	takesKeywords := dictTypes[name] != nil || r.isClassName(name)
	if !takesKeywords && (!slices.Contains([]string{"frozenset", "set", "Sum"}, name) || call.Keywords != nil) {
		return false
	}
	args := slices.Clone(call.Args)
	if name == shape.DefaultDict && len(args) > 0 && shape.DictClass(name, dottedName(args[0])) != nil {
		args = args[1:] // the factory
	}
	for _, keyword := range call.Keywords {
		args = append(args, keyword.Value)
	}
	return !slices.ContainsFunc(args, func(arg syntax.Expr) bool { return !r.isConstant(arg) })
}

// startsWithCall reports whether a word starts as a record or a Counter does.
func (r *Reader) startsWithCall(word string) bool {
	name, _, hasBracket := strings.Cut(word, "(")
	return hasBracket && (dictTypes[name] != nil || r.isClassName(name))
}

// checkNotRecord fails for a word that is meant as a record, but cannot be read as one. Other words may be strings.
func (r *Reader) checkNotRecord(word string, tree syntax.Expr) error {
	call, isCall := tree.(*syntax.Call)
	switch {
	case r.module == nil: // a setting may be any expression
	case r.startsWithCall(word):
		return diag.Inputf("%s holds something that is not a constant", diag.Clip(word, longestWord)).
			Fixf("write each value in full, and put quotes around each string")
	case isCall && call.Keywords != nil && len(r.classes.Names()) > 0:
		return r.unknownClass(dottedName(call.Func))
	}
	return nil
}

// longestWord is how many characters of a word a message repeats.
const longestWord = 60

func (r *Reader) unknownClass(name string) *diag.Error {
	err := diag.Inputf("the rules have no class %s that a position can hold", diag.Clip(name, longestWord))
	names := r.classes.Names()
	if len(names) == 0 {
		return err.Fixf("define it at the top level, as a frozen dataclass, a named tuple or an enum")
	}
	return err.Fixf("they have %s", strings.Join(names, ", "))
}

// className is what the name of a class, or the first part of such a name, stands for in a word. The word is worked out
// in a module of its own, which must not run the rules' code.
type className struct {
	reader *Reader
	name   string
}

var classNames = &eval.Class[className]{Type: eval.Type{Name: "type"}}

func init() {
	classNames.Attr = func(_ *eval.Thread, self eval.Value, attribute string) eval.Value {
		c := classNames.Of(self)
		if class := c.reader.class(c.name); class != nil && class.Kind == shape.Enum {
			return c.reader.orFail(c.reader.member(class, attribute))
		}
		return classNames.Make(className{c.reader, c.name + "." + attribute})
	}
	classNames.Call = func(_ *eval.Thread, self eval.Value, args []eval.Value, keywords []string) eval.Value {
		c := classNames.Of(self)
		return c.reader.orFail(c.reader.construct(c.name, slices.Clone(args), keywords))
	}
}

// orFail ends the working out of a word if there is an error, which evaluate then returns.
func (r *Reader) orFail(v eval.Value, err error) eval.Value {
	if err != nil {
		r.fault = err
		panic(eval.Refuse(""))
	}
	return v
}

// class gives nil unless the rules have one of this name.
func (r *Reader) class(name string) *shape.Class { return r.classes.Of(r.classes.Named(name)) }

func (r *Reader) member(class *shape.Class, name string) (eval.Value, error) {
	index := slices.Index(class.Parts, name)
	if index < 0 {
		return eval.None, diag.Inputf("%s has no member %s", class.Name, diag.Clip(name, longestWord)).
			Fixf("it has %s", strings.Join(class.Parts, ", "))
	}
	return shape.Object{Class: class, Plain: eval.Int(int64(index))}.Value(), nil
}

// construct calls one of the rules' classes. The last arguments are those of the keywords.
func (r *Reader) construct(name string, args []eval.Value, keywords []string) (object eval.Value, err error) {
	class := r.class(name)
	if class == nil {
		return object, r.unknownClass(name)
	}
	frozen, err := r.freeze(eval.Tuple(args...))
	if err != nil {
		return object, err
	}
	r.module.SetContext(r.ctx)
	err = r.module.Try(func(t *eval.Thread) {
		object = t.CallNamed(r.classes.Named(name).Value(), r.classes.Thaw(t, frozen).Items(), keywords)
	})
	if err == nil {
		return r.freeze(object)
	}
	// A class need not take its fields as arguments, yet what Grundy prints must be read back.
	isAsPrinted := class.Kind == shape.Record && len(args) == len(keywords) && slices.Equal(keywords, class.Parts)
	if isAsPrinted && isTypeError(err) {
		return shape.Object{Class: class, Plain: frozen}.Value(), nil
	}
	return object, err
}

func isTypeError(err error) bool {
	raised, isException := errors.AsType[*eval.Exception](err)
	return isException && raised.Type == eval.TypeError
}

// freeze gives a value as a position holds it.
func (r *Reader) freeze(v eval.Value) (frozen eval.Value, err error) {
	var bad eval.Value
	err = eval.NewModule(r.ctx, r.config).Try(func(t *eval.Thread) { frozen, bad = r.classes.Freeze(t, v) })
	if err == nil && !bad.IsAbsent() {
		return frozen, r.classes.CannotHold(bad)
	}
	return frozen, err
}
