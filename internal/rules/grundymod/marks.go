package grundymod

import "github.com/grundy-dev/grundy/internal/python/eval"

// Mark is the name of a decorator that leaves a function as it is, and tells Grundy what the function means.
type Mark string

// The marks.
const (
	// EndsPart is for a result whose verdict on a part of a sum ends only that part.
	EndsPart Mark = "ends_part"
	// EndsGame is for a result whose verdict on a part of a sum ends the whole game.
	EndsGame Mark = "ends_game"
	// InsteadOfDraw is for a function that says who wins where best play gives a draw.
	InsteadOfDraw Mark = "instead_of_draw"
)

func init() {
	for _, mark := range []Mark{EndsPart, EndsGame, InsteadOfDraw} {
		Library.Functions = append(Library.Functions, eval.Define(string(mark), "function", mark.put))
	}
}

// put notes a mark among what the library keeps for the module: a tuple of pairs of a mark and a function.
func (m Mark) put(t *eval.Thread, args []eval.Value) eval.Value {
	function := args[0]
	pairs := []eval.Value{eval.Tuple(eval.Str(string(m)), function)}
	kept := t.KeptFor(Library)
	if !kept.IsAbsent() {
		pairs = append(pairs, kept.Items()...)
	}
	*kept = eval.Tuple(pairs...)
	return function
}

// In gives the function that a module has marked last, or the zero Value.
func (m Mark) In(module *eval.Module) (function eval.Value) {
	var kept eval.Value
	_ = module.Try(func(t *eval.Thread) { kept = *t.KeptFor(Library) }) // nothing here can raise
	if kept.IsAbsent() {
		return function
	}
	for _, pair := range kept.Items() {
		if mark := pair.Items()[0]; mark.Str() == string(m) {
			return pair.Items()[1]
		}
	}
	return function
}
