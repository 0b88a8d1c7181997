package study

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// A function that the rules call, such as is_lucky(x) or count_blocks(s), often names the very idea that a formula
// needs. This file makes operations of those that give a number for one or two ints, for a list or for a string.

// ruleNames are the functions that are the rules themselves.
var ruleNames = []string{"moves", "start", "result", "canonical", "show"}

// helperNames gives the functions of the top level that the rules call. One that calls the rules in turn is left out:
// it may be the user's own search, which is no formula.
func helperNames(file *syntax.File) (names []string) {
	uses := map[string][]string{}
	for _, statement := range file.Module.Body {
		if def, isDef := statement.(*syntax.FunctionDef); isDef {
			uses[def.Name] = namesUnder(def)
		}
	}
	// reachedFrom gives some functions, and after them those that they call at any depth.
	reachedFrom := func(reached ...string) []string {
		for i := 0; i < len(reached); i++ {
			for _, name := range uses[reached[i]] {
				if uses[name] != nil && !slices.Contains(reached, name) {
					reached = append(reached, name)
				}
			}
		}
		return reached
	}
	movers := []string{"moves"}
	if uses["moves"] == nil { // beside moves, functions of these names are helpers like any other
		movers = []string{"left", "right"}
	}
	isRule := func(name string) bool { return slices.Contains(ruleNames, name) || slices.Contains(movers, name) }
	return slices.DeleteFunc(reachedFrom(append(movers, "result", "start")...), func(name string) bool {
		return slices.ContainsFunc(reachedFrom(name), isRule)
	})
}

// helper is one such function. It remembers its results.
type helper struct {
	inUse    *sync.Mutex // for the module, which a search may call from two goroutines
	module   *eval.Module
	function eval.Value
	results  map[string]eval.Value // absent for a call that has failed
	timeLeft time.Duration         // for all its calls; after that it has no new results
}

// call gives an int, and reports whether the function has given one, or a bool.
func (h *helper) call(args ...eval.Value) (int64, bool) {
	h.inUse.Lock()
	defer h.inUse.Unlock()
	key := keyOf(args)
	result, isKnown := h.results[key]
	if !isKnown && h.timeLeft > 0 {
		began := time.Now()
		limited, cancel := context.WithTimeout(context.Background(), h.timeLeft)
		defer cancel()
		h.module.SetContext(limited)
		if got, err := h.module.Call(h.function, args...); err == nil {
			result = got
		}
		h.timeLeft -= time.Since(began)
		h.results[key] = result
	}
	if result.IsAbsent() || !result.IsInteger() {
		return 0, false
	}
	cell, _, ok := cellOf(result)
	if !ok {
		return 0, false
	}
	return cell[0], true
}

// sortOn gives the sort of the function's result on some arguments, and reports whether that is an Int or a Bool.
func (h *helper) sortOn(args ...eval.Value) (formula.Sort, bool) {
	_, ok := h.call(args...)
	if ok && h.results[keyOf(args)].Kind() == eval.KindBool {
		return formula.Bool, true
	}
	return formula.Int, ok
}

// addHelpers adds to the mentions the rules' functions that change nothing, and whose meaning stays the same.
func (st *Study) addHelpers(m *search.Mentions) {
	const mostHelpers = 6
	file := st.Session.Rules
	if file.StartChangesGlobals || st.Domain.Sweeps > 0 {
		return
	}
	account := effects.NewAccount(file.Module())
	inUse := &sync.Mutex{}
	names := helperNames(file.Syntax())
	for _, name := range names[:min(len(names), mostHelpers)] {
		function, _ := file.Module().Global(name)
		if function.IsAbsent() || slices.Contains(st.names(), name) || account.OfRule(function) != nil {
			continue
		}
		h := &helper{inUse: inUse, module: file.Module(), function: function, results: map[string]eval.Value{}}
		h.timeLeft = st.Budget / 5 / time.Duration(len(names))
		m.Shapes = append(m.Shapes, h.shapes(name)...)
		m.Summaries = append(m.Summaries, h.summaries(name)...)
	}
}

// shapes gives the function on one int, or else on two, or nothing if it takes neither.
func (h *helper) shapes(name string) []search.Shape {
	holes := []*formula.Term{newHole(0), newHole(1)}
	if sort, takesOne := h.sortOn(eval.Int(6)); takesOne {
		op := formula.Borrowed(name, sort, 1, func(a, _ int64) (int64, bool) { return h.call(eval.Int(a)) })
		return []search.Shape{{Term: formula.KnownAs(op).Of(holes[0]), Holes: holes[:1]}}
	}
	if sort, takesTwo := h.sortOn(eval.Int(6), eval.Int(4)); takesTwo {
		call := func(a, b int64) (int64, bool) { return h.call(eval.Int(a), eval.Int(b)) }
		op := formula.Borrowed(name, sort, 2, call)
		return []search.Shape{{Term: op.Of(holes...), Holes: holes}}
	}
	return nil
}

// summaries gives the function on a list and on a string, as far as it takes those.
func (h *helper) summaries(name string) (summaries []search.Summary) {
	asText := func(codes []int64) eval.Value {
		letters := make([]rune, len(codes))
		for i, code := range codes {
			letters[i] = rune(code)
		}
		return eval.Str(string(letters))
	}
	asList := func(items []int64) eval.Value { return input.Ints(items, eval.Tuple) }
	for _, of := range []struct {
		sort    formula.Sort
		example []int64
		value   func([]int64) eval.Value
	}{{formula.List, []int64{2, 1, 3}, asList}, {formula.Text, []int64{'1', '0', '1'}, asText}} {
		if sort, takes := h.sortOn(of.value(of.example)); takes {
			call := func(items []int64) (int64, bool) { return h.call(of.value(items)) }
			op := formula.BorrowedSummary(name, sort, call)
			summaries = append(summaries, search.Summary{Op: op, Of: of.sort})
		}
	}
	return summaries
}
