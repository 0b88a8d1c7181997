package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// The body of a class runs as a function does, but its variables are those of a classBody, which a slot of its frame
// points to. The functions within it see none of them, apart from __class__.

// classDef compiles a class statement.
func (c *compiler) classDef(n *syntax.ClassDef) stmt {
	scope := c.file.Scope(n)
	name, qualified := scope.WrittenName(), qualifiedName(scope)
	bases := c.items(n.Bases)
	hasABCMeta := c.metaclass(n.Keywords)
	code, bodySlot := c.classCode(n, name)
	signature := functionSignature(code, nil)
	capture := c.capture(code)
	at := c.site(n)
	return c.decorated(n.Name, n.DecoratorList, func(f *frame) Value {
		t := f.t
		given := bases(f)
		f.at = at
		body := classBodyClass.Make(classBody{name: name, qualifiedName: qualified, hasABCMeta: hasABCMeta(f)})
		b := classBodyClass.Of(body)
		for _, base := range given {
			b.bases = append(b.bases, baseOf(t.concreteBase(base)))
		}
		b.set("__doc__", docstring(n.Body))
		if slices.ContainsFunc(b.bases, (*Type).isEnum) {
			b.enum = &enumBody{}
		}
		inner := t.newFrame(code)
		inner.slots[bodySlot] = body
		t.enter(&Function{code: code, signature: signature, closure: capture(f)}, inner)
		f.at = at
		if slices.Contains(b.bases, TypedDictType) { // its fields are only hints, and a call of it makes a dict
			return DictType.Value()
		}
		return t.makeClass(b).typ.Value()
	})
}

// classCode compiles the body of a class. Its frame must be given a classBody, in bodySlot.
func (c *compiler) classCode(n *syntax.ClassDef, name string) (_ *code, bodySlot int) {
	scope := c.file.Scope(n)
	inner := newCompiler(c.module, c.file, scope, name, c.extra)
	inner.bodySlot = inner.temporary()
	run := inner.block(n.Body)
	cellSlot := inner.slot(variable{scope, syntax.ClassCell})
	inner.code.body = func(f *frame) flow {
		if scope.Captured(syntax.ClassCell) {
			f.classBody(inner.bodySlot).cell = f.slots[cellSlot]
		}
		return run(f)
	}
	return inner.code, inner.bodySlot
}

func (f *frame) classBody(slot int) *classBody { return classBodyClass.Of(f.slots[slot]) }

// metaclass compiles the keywords of a class statement, and gives whether they name ABCMeta. No other is modelled.
func (c *compiler) metaclass(keywords []*syntax.Keyword) condition {
	if len(keywords) == 0 {
		return func(*frame) bool { return false }
	}
	refuse := c.refused(keywords[0], "a keyword in a class statement", "leave it out")
	value := c.expr(keywords[0].Value)
	return func(f *frame) bool {
		if len(keywords) > 1 || keywords[0].Arg != "metaclass" || value(f) != ABCMetaType.Value() {
			refuse(f)
		}
		return true
	}
}

// qualifiedName gives the __qualname__ of a class, as in solve.<locals>.State.
func qualifiedName(scope *syntax.Scope) string {
	name := scope.WrittenName()
	switch {
	case isTopLevel(scope.Parent):
		return name
	case scope.Parent.IsClass():
		return qualifiedName(scope.Parent) + "." + name
	}
	return qualifiedName(scope.Parent) + ".<locals>." + name
}

// isMember reports whether a variable lives in a classBody.
func (v variable) isMember() bool { return v.owner.IsClass() && v.name != syntax.ClassCell }

func (c *compiler) peekMember(name string) expr {
	slot := c.bodySlot
	return func(f *frame) Value { return f.classBody(slot).values[name] }
}

// loadMember compiles the reading of a class's variable. Until that is bound, the name means a global.
func (c *compiler) loadMember(name string, at site) expr {
	peek := c.peekMember(name)
	global := c.loadGlobal(variable{c.scope.Module(), name}, at)
	return func(f *frame) Value {
		if v := peek(f); !v.IsAbsent() {
			return v
		}
		return global(f)
	}
}

func (c *compiler) storeMember(name string) setter {
	slot := c.bodySlot
	at := c.site(c.scope.Node)
	return func(f *frame, v Value) {
		b := f.classBody(slot)
		if b.enum != nil {
			f.at = at
			v = b.noteEnumMember(f.t, name, v)
		}
		b.set(name, v)
	}
}

// annotateMember compiles the noting of `name: annotation` in a class, which may make the name a field.
func (c *compiler) annotateMember(n *syntax.AnnAssign) stmt {
	slot := c.bodySlot
	noted := annotation{n.Target.(*syntax.Name).ID, c.file.Source(n.Annotation)}
	return func(f *frame) flow {
		b := f.classBody(slot)
		if i := slices.IndexFunc(b.annotations, func(a annotation) bool { return a.name == noted.name }); i >= 0 {
			b.annotations[i] = noted
		} else {
			b.annotations = append(b.annotations, noted)
		}
		return onward
	}
}

// bareSuper compiles super() within a method, which stands for super(__class__, self). For any other call it gives nil.
func (c *compiler) bareSuper(n *syntax.Call) expr {
	callee, isName := n.Func.(*syntax.Name)
	if !isName || callee.ID != "super" || len(n.Args)+len(n.Keywords) > 0 {
		return nil
	}
	isFunction := c.scope == c.code.scope && len(c.code.parameters) > 0 && c.code.parameters[0].Kind <= Positional
	if !isFunction || c.scope.EnclosingClass() == nil {
		return nil
	}
	function := c.load(callee)
	class := c.load(&syntax.Name{Span: n.Span, ID: syntax.ClassCell})
	self := c.load(&syntax.Name{Span: n.Span, ID: c.code.parameters[0].Name})
	at := c.site(n)
	return func(f *frame) Value {
		fn := function(f)
		f.at = at
		if fn != superClass.Value() {
			return f.t.Call(fn)
		}
		if mustBeUserClass(class(f), "super").remade {
			panic(Raise(TypeError, "super() does not work in a dataclass with slots=True").
				Fixf("write super(TheClass, self)"))
		}
		return newSuper(class(f), self(f))
	}
}
