package lower

import (
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// scope is where code is being lowered. It is copied, never changed.
type scope struct {
	*lowering
	site
	*locals
	onBreak, onContinue *label
}

// locals are those of one inlined call or comprehension.
type locals struct {
	syntax     *syntax.Scope
	variables  map[string]variable
	outer      *locals
	function   *eval.Function // that has the variables which no locals here do
	onReturn   func(*value)
	onYield    func(*value)
	makesLabel bool // its result is only ever a label, or a part of one
}

// at gives the scope for lowering a node.
func (s *scope) at(node syntax.Node) *scope {
	inner := *s
	if inner.node = node; node.Range() != (syntax.Span{}) {
		s.lowering.at = node
	}
	return &inner
}

// with gives the scope for one of several steps of a node, whose guesses must not be shared.
func (s *scope) with(step int) *scope {
	inner := *s
	inner.site = site{s.deeper(), &steps[step]}
	return &inner
}

var steps [8]syntax.Pass

func (s *scope) deeper() *path {
	key := path{s.path, s.node}
	if s.guesses.paths[key] == nil {
		s.guesses.paths[key] = &key
	}
	return s.guesses.paths[key]
}

// enter opens the scope of a function or a comprehension.
func (s *scope) enter(inner *syntax.Scope, outer *locals, function *eval.Function) *scope {
	entered := &scope{lowering: s.lowering, site: site{s.deeper(), inner.Node}}
	entered.locals = &locals{syntax: inner, variables: map[string]variable{}, outer: outer, function: function}
	for _, id := range inner.Locals {
		v := s.newVariable(name{entered.site, id})
		if entered.locals.variables[id] = v; s.guesses.kept[v.name] {
			s.put(v, unset)
		}
	}
	return entered
}

func (s *scope) variable(id string) (variable, bool) {
	owner := s.syntax.Owner(id)
	for in := s.locals; in != nil; in = in.outer {
		if in.syntax == owner {
			return in.variables[id], true
		}
	}
	return variable{}, false
}

func (s *scope) name(id string) *value {
	v, local := s.variable(id)
	if !local {
		if s.syntax.Owner(id).Rebound(id) {
			s.refuse("%s is changed by a function", id)
		}
		constant, found := s.function.Lookup(id)
		if !found {
			s.giveUp()
		}
		return s.kept(constant)
	}
	switch now := s.get(v); {
	case now == nil && !s.guesses.kept[v.name]:
		s.guesses.kept[v.name] = true
		panic(wrongGuess{})
	case now == nil:
		s.refuse("%s has values of different types", id)
	case now.kind == unsetKind:
		s.giveUp()
	case now.flavour == orUnset:
		if s.giveUpIf(ir.Compare(ir.Equal, now.word, ir.Constant(0))); now.items[0].kind == neverKind {
			s.giveUp()
		}
		return now.items[0]
	}
	return s.get(v)
}

func (s *scope) bind(id string, to *value) {
	v, local := s.variable(id)
	if !local {
		s.refuse("%s is changed by a function", id)
	}
	s.put(v, s.settle(to))
}

// arguments are those of a call.
type arguments struct {
	positional []*value
	starred    []bool // may be shorter
	names      []string
	keywords   []*value
}

// spread gives the positional arguments one by one, as far as their number is
// known and up to a count of them, and the rest as a sequence, or nil.
func (s *scope) spread(args arguments, count int) (first []*value, rest *value) {
	var parts []*value
	for i, arg := range args.positional {
		if i < len(args.starred) && args.starred[i] {
			if arg = s.open(s.some(arg)); arg.flavour != tupleFlavour {
				arg = s.with(i%len(steps)).collect(tupleFlavour, arg)
			}
		} else {
			arg = tuple(arg)
		}
		parts = append(parts, arg)
	}
	all := parts[0:len(parts):len(parts)]
	for len(all) > 0 && len(first) < count {
		part := s.indexable(all[0])
		length := s.length(part)
		taken := int64(count - len(first))
		if length.fixed() {
			taken = min(taken, length.low)
		} else if len(all) > 1 || count == anyCount {
			break
		}
		s.giveUpIf(relate(ir.Less, length, integer(taken)))
		for i := range taken {
			first = append(first, s.rawItem(part, integer(i)))
		}
		if all = all[1:]; !length.fixed() || taken < length.low {
			all = append([]*value{s.getSlice(part, integer(taken), none, none)}, all...)
		}
	}
	if len(all) == 1 {
		return first, all[0]
	} else if len(all) > 1 {
		return first, s.rope(tupleFlavour, all...)
	}
	return first, nil
}

// anyCount asks spread for all the arguments whose number is known.
const anyCount = 64

// definition is a Python function as the lowering sees it.
type definition struct {
	syntax     *syntax.Scope
	parameters []eval.Parameter
	defaults   []*value // nil where there is none
	outer      *locals
	function   *eval.Function
	cached     bool
}

// definitionOf looks through a cache, which changes no result as long as nothing changes what it keeps.
func (s *scope) definitionOf(fn *value) *definition {
	if fn.kind == functionKind {
		return fn.definition
	} else if fn.kind != constantKind || fn.constant.Kind() != eval.KindFunction && !effects.IsCache(fn.constant) {
		return nil
	} else if fn.constant.Kind() != eval.KindFunction {
		inner := s.definitionOf(lift(s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(fn.constant, "__wrapped__") })))
		if inner != nil && inner.syntax.Yields {
			s.refuse("a generator is cached")
		}
		if inner != nil {
			inner.cached = true
		}
		return inner
	}
	f := fn.constant.Function()
	d := &definition{syntax: f.Scope(), parameters: f.Parameters(), function: f}
	for _, p := range d.parameters {
		if d.defaults = append(d.defaults, nil); !p.Default.IsAbsent() {
			d.defaults[len(d.defaults)-1] = s.kept(p.Default)
		}
	}
	return d
}

// define makes the value of a def or a lambda within a function.
func (s *scope) define(node syntax.Node, args *syntax.Arguments) *value {
	if args.KwOnlyArgs != nil || args.KwArg != nil {
		s.refuse("an inner function has keyword-only parameters")
	}
	d := &definition{syntax: s.file.Scope(node), outer: s.locals, function: s.function}
	d.defaults = make([]*value, len(args.PosOnlyArgs)+len(args.Args)-len(args.Defaults))
	for _, fallback := range args.Defaults {
		d.defaults = append(d.defaults, s.settle(s.expr(fallback)))
	}
	for i, arg := range args.All() {
		if d.parameters = append(d.parameters, eval.Parameter{Name: arg.Arg, Kind: eval.Positional}); arg == args.VarArg {
			d.parameters[i].Kind, d.defaults = eval.VarPositional, append(d.defaults, nil)
		}
	}
	return &value{kind: functionKind, definition: d}
}

// begin opens the scope of a call, with its parameters bound.
func (s *scope) begin(d *definition, args arguments) *scope {
	calls := 0
	for p := s.path; p != nil; p = p.caller {
		if p.call == s.node {
			calls++
		}
	}
	if calls > 8 {
		s.refuse("this call is recursive")
	}
	count := slices.IndexFunc(append(slices.Clone(d.parameters), eval.Parameter{Kind: eval.VarKeyword}), func(p eval.Parameter) bool { return p.Kind > eval.Positional })
	first, rest := s.spread(args, count)
	if rest != nil && len(first) < count {
		s.refuse("the number of arguments is not known")
	}
	inner, used := s.enter(d.syntax, d.outer, d.function), 0
	if d.cached {
		s.guesses.cached[inner.path] = true
		s.checkCacheKeys(slices.Concat(first, []*value{rest}, args.keywords))
	}
	for i, p := range d.parameters {
		v := d.defaults[i]
		switch k := slices.Index(args.names, p.Name); {
		case p.Kind == eval.VarKeyword:
			s.refuse("a function has **%s", p.Name)
		case p.Kind == eval.VarPositional:
			if v, rest = rest, nil; v == nil {
				v = tuple()
			}
		case i < len(first):
			v = first[i]
		case k >= 0 && p.Kind != eval.PositionalOnly:
			v, used = args.keywords[k], used+1
		case v == nil:
			s.giveUp()
		}
		inner.bind(p.Name, v)
	}
	if used < len(args.names) {
		s.giveUp()
	} else if rest != nil {
		s.giveUpIf(s.truthOf(rest))
	}
	return inner
}

// body lowers a function, and then for each value that it may return.
func (s *scope) body(then func(*value)) {
	defer s.nest()()
	s.block(func(end *label) {
		s.onReturn = func(v *value) {
			then(v)
			s.jump(end)
		}
		if def, ok := s.syntax.Node.(*syntax.FunctionDef); ok {
			s.statements(def.Body)
			s.onReturn(none)
		}
		s.returning(s.syntax.Node.(*syntax.Lambda).Body)
	})
}

// callThen lowers a call, and then for each value that it may give, so that those need no common type.
func (s *scope) callThen(fn *value, args arguments, then func(*value)) {
	d := s.definitionOf(s.some(fn))
	if d == nil {
		then(s.callBuiltin(fn, args))
		return
	}
	inner := s.begin(d, args)
	if !d.syntax.Yields {
		inner.body(func(result *value) {
			if d.cached && result.holdsStream() {
				s.refuse("an iterator is cached")
			}
			then(result)
		})
		return
	}
	then(s.pushing(func(body func(*value)) {
		inner.onYield = body
		inner.body(func(*value) {})
	}))
}

func (s *scope) call(fn *value, args arguments) *value {
	if s.definitionOf(s.some(fn)) == nil {
		return s.callBuiltin(fn, args)
	}
	return s.choose(func(give func(*value)) { s.callThen(fn, args, give) })
}

// describe names a value's type, for a refusal.
func describe(v *value) string {
	if v.kind == constantKind {
		return fmt.Sprintf("a %s", v.constant.TypeName())
	} else if v.isSequence() {
		return [...]string{tupleFlavour: "a tuple", listFlavour: "a list", textFlavour: "a string", setFlavour: "a set", frozenFlavour: "a set"}[v.flavour]
	}
	return [...]string{
		noneKind: "None", intKind: "an int", floatKind: "a float", outcomeKind: "an outcome", maybeKind: "what may be None",
		moveKind: "a Move", sumKind: "a Sum", rangeKind: "a range", streamKind: "an iterator", functionKind: "a function",
	}[v.kind]
}
