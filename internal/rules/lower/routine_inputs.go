package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// input is a parameter of a routine, or a variable of an outer function that it can reach.
type input struct {
	variable    variable
	isParameter bool
	isAssigned  bool // by an inner function, so the routine gives it back
	// An input has a type, or else is the same constant or function in every call, and takes no words.
	typ      *typ
	constant *value
}

// inputsOf gives those of a routine, from its first call.
func (s *scope) inputsOf(d *definition, first *scope) (inputs []input) {
	for _, p := range d.signature.Parameters {
		inputs = append(inputs, input{variable: first.byName[p.Name], isParameter: true})
	}
	for _, outer := range s.reachedVariables(d, s.argumentsOf(d, first)) {
		if s.get(outer.variable) == nil && outer.isAssigned {
			s.refuseUnlessUnset(outer.variable)
		}
		if s.get(outer.variable) != nil { // any other is dealt with if it is read
			inputs = append(inputs, outer)
		}
	}
	for i := range inputs {
		s.guessInput(first.site, &inputs[i])
	}
	return inputs
}

// argumentsOf gives the value of each parameter, in a call whose scope has those bound.
func (s *scope) argumentsOf(d *definition, call *scope) (arguments []*value) {
	for _, p := range d.signature.Parameters {
		arguments = append(arguments, s.get(call.byName[p.Name]))
	}
	return arguments
}

// guessInput sets the type or the constant of an input. The first guess is that each call gives what the first does.
func (s *scope) guessInput(routine site, in *input) {
	v := s.get(in.variable)
	guess, varies := s.guesses.carried[loopVariable{routine, in.variable.id}]
	if !varies && !in.isAssigned && v.needsNoWords() {
		in.constant = v
		return
	}
	in.typ = s.typeOf(v)
	if varies {
		in.typ = s.join(s.upToDate(guess), in.typ)
	}
	if in.typ == nil {
		s.refuse("a recursive function is given %s as %s", describe(v), in.variable.id.name)
	}
}

// needsNoWords reports whether a value that may have no type is the same in every function of the IR.
func (v *value) needsNoWords() bool {
	if v == nil || v.kind == constantKind || v.kind == noneKind {
		return true
	}
	if v.kind == functionKind {
		return !slices.ContainsFunc(v.definition.defaults, func(fallback *value) bool {
			return !fallback.needsNoWords() && !(fallback.isNumber() && fallback.word.IsConstant())
		})
	}
	holdsWords := func(item *value) bool { return !item.needsNoWords() }
	isJustItems := v.kind == tupleKind || v.kind == keywordsKind || v.kind == boundKind
	return isJustItems && !slices.ContainsFunc(v.items, holdsWords)
}

func isSameConstant(a, b *value) bool {
	if a == b {
		return true
	}
	return a != nil && a.kind != boundKind && a.kind == b.kind && a.word == b.word &&
		a.flavour == b.flavour && a.class == b.class &&
		a.constant == b.constant && a.definition == b.definition &&
		slices.EqualFunc(a.items, b.items, isSameConstant)
}

// givenTo gives the value of each input of a routine, in a call that has a scope.
func (s *scope) givenTo(r *routine, call *scope) []*value {
	given := make([]*value, len(r.inputs))
	for i, in := range r.inputs {
		v := in.variable
		if in.isParameter {
			v = call.byName[v.id.name]
		}
		given[i] = s.get(v)
		if given[i] == nil {
			s.refuseTypes("%s has values of different types", v.id.name)
		}
		s.noteRead(v, given[i])
	}
	return given
}

// hasSameConstants reports whether a call gives a routine the constants that it was lowered for.
func (s *scope) hasSameConstants(r *routine, call *scope) bool {
	for i, v := range s.givenTo(r, call) {
		if constant := r.inputs[i].constant; constant != nil && !isSameConstant(v, constant) {
			return false
		}
	}
	return true
}

// wordsOfInput gives the words that stand for a value as an input. If it does not fit, the guess is widened.
func (s *scope) wordsOfInput(r *routine, in input, v *value) []ir.Operand {
	if in.constant != nil && isSameConstant(v, in.constant) {
		return nil
	}
	key := loopVariable{r.site, in.variable.id}
	if in.constant != nil {
		s.widen(key, s.join(s.typeOf(in.constant), s.typeOf(v)))
	}
	return s.wordsAs(key, in.typ, v)
}

// wordsAs gives the words of a value as a type that was guessed under a key, or else widens the guess.
func (s *scope) wordsAs(key loopVariable, guess *typ, v *value) []ir.Operand {
	joined := s.join(s.typeOf(v), guess)
	if joined == nil || !joined.equal(guess) {
		s.widen(key, joined)
	}
	return s.words(v, guess)
}

// widen changes the guess for an input or a result. It does not return.
func (s *scope) widen(key loopVariable, to *typ) {
	if to == nil {
		name := cmp.Or(key.variable.name, "the result of a recursive function")
		s.refuseTypes("%s has values of different types", name)
	}
	s.guesses.carried[key] = s.checkItemType(to.loosened(keepSign))
	startAgain()
}

// resultKey is that of the guess for a routine's result.
func (r *routine) resultKey() loopVariable { return loopVariable{loop: r.site} }

func (l *lowering) guessedResult(r *routine) *typ {
	return l.upToDate(cmp.Or(l.guesses.carried[r.resultKey()], never))
}

// receiveInputs gives the variables of a routine their values as it starts.
func (s *scope) receiveInputs(r *routine) {
	for _, v := range s.byName {
		if s.guesses.maybeUnset[v.id] {
			s.put(v, unset)
		}
	}
	for _, in := range r.inputs {
		if in.constant != nil {
			s.put(in.variable, in.constant)
			continue
		}
		s.put(in.variable, fromWords(in.typ, s.registers(in.typ.width())))
	}
}

// outputWidth gives the number of words that a routine gives back, beside the fuel and the heap.
func (r *routine) outputWidth() int {
	width := r.result.width()
	for _, in := range r.inputs {
		if in.isAssigned {
			width += in.typ.width()
		}
	}
	return width
}

// outputWords gives those words, where the routine returns a value.
func (s *scope) outputWords(r *routine, result *value) (words []ir.Operand) {
	for _, in := range r.inputs {
		if !in.isAssigned {
			continue
		}
		now := s.get(in.variable)
		if now == nil {
			s.refuseTypes("%s has values of different types", in.variable.id.name)
		}
		words = append(words, s.wordsOfInput(r, in, now)...)
	}
	return append(words, s.wordsAs(r.resultKey(), r.result, s.materialize(result))...)
}

// reachedVariables lists the variables of outer functions that a call can reach: by the names in its function, and by
// those in any function that it is given, or that such a variable holds.
func (s *scope) reachedVariables(called *definition, arguments []*value) (reached []input) {
	var visitValue func(v *value)
	var visited []*definition
	visit := func(d *definition) {
		if slices.Contains(visited, d) {
			return
		}
		visited = append(visited, d)
		for _, outer := range d.outerVariables() {
			if !slices.Contains(reached, outer) {
				reached = append(reached, outer)
				visitValue(s.get(outer.variable))
			}
		}
		for _, fallback := range d.defaults {
			visitValue(fallback)
		}
	}
	visitValue = func(v *value) {
		if v == nil {
			return
		}
		if v.kind == functionKind {
			visit(v.definition)
		}
		for _, item := range v.items {
			visitValue(item)
		}
	}
	visit(called)
	for _, v := range arguments {
		visitValue(v)
	}
	return reached
}

// outerVariables lists those that an inner function names. It may list one twice, or one that a local hides.
func (d *definition) outerVariables() (variables []input) {
	if d.cache != nil {
		variables = append(variables, input{variable: d.cache.memo})
	}
	if d.outer == nil {
		return variables
	}
	syntax.Inspect(d.syntax.Node, func(node syntax.Node) bool {
		name, isName := node.(*syntax.Name)
		if !isName {
			return true
		}
		// The name may be in a scope within the function, so the search starts outside all of those.
		for in := d.outer; in != nil; in = in.outer {
			if v, found := in.byName[name.ID]; found && in.syntax.Captured(name.ID) {
				variables = append(variables, input{variable: v, isAssigned: in.syntax.Rebound(name.ID)})
				break
			}
		}
		return true
	})
	return variables
}
