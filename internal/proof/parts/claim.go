package parts

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Claim says which fields of a position are the lists of independent items. Its JSON is a stored format.
type Claim struct {
	// Fields counts those of a position. They are the parameters of moves, of which *args is one.
	Fields int `json:"fields"`
	// Packed says that they are instead the items of the one parameter of moves.
	Packed bool  `json:"packed,omitempty"`
	Lists  []int `json:"lists"` // the indices of the fields that are lists, in rising order
}

// Sum is a claim that holds, and what the reading found on the way.
type Sum struct {
	Claim
	Order      Order // in which the moves leave the items
	MaySplit   bool  // a move may leave more than one item in place of one
	WantsLists bool  // the rules use the lists as only a Python list can be used

	file       *rules.File
	isVariadic bool

	moveNames       []string               // by which the rules call Move
	edits           map[syntax.Span]string // see edits.go
	moversPass      []itemTest             // what each item that has a move must pass
	intFields       []int                  // whose items must be ints
	itemsAreNatural bool                   // no item may be negative
}

// mostFields bounds those of a position.
const mostFields = 8

func (c Claim) isList(field int) bool { return slices.Contains(c.Lists, field) }

// Check reads the rules, and gives the sum if a claim holds. An error says what stands in the way.
func Check(file *rules.File, claim Claim) (*Sum, error) {
	if err := checkRules(file); err != nil {
		return nil, err
	}
	_, parameters := file.Entry(true)
	s := &Sum{Claim: claim, file: file, isVariadic: parameters[len(parameters)-1].Kind == eval.VarPositional}
	s.edits = map[syntax.Span]string{}
	if !s.fits(len(parameters)) {
		return nil, diag.Inputf("the fields are not those of moves")
	}
	r := &reader{Sum: s, code: file.Syntax(), module: file.Module(), followed: map[syntax.Node]bool{}}
	if err := automaton.Try(r.readRules); err != nil {
		return nil, err
	}
	return s, nil
}

// checkRules refuses a game that has no sums, or whose rules keep something from one call to the next.
func checkRules(file *rules.File) error {
	const because = "the list is not shown to be a sum of its items, because "
	if traits := file.Traits; traits.Misere || traits.Scoring || traits.Judged {
		return diag.Inputf(because + "this game has no Grundy values")
	}
	if file.StartChangesGlobals {
		return diag.Inputf(because + "start changes globals")
	}
	if change := file.ChangeInPlay(); change != nil {
		return diag.Inputf(because+"of code that %s", change.What).At(change.Place)
	}
	return nil
}

// fits reports whether a claim, which may come from a file, is well formed for so many parameters.
func (s *Sum) fits(parameters int) bool {
	if s.Fields > mostFields || len(s.Lists) == 0 || s.Lists[0] < 0 || s.Lists[len(s.Lists)-1] >= s.Fields {
		return false
	}
	switch {
	case !slices.Equal(s.Lists, slices.Compact(slices.Sorted(slices.Values(s.Lists)))):
		return false
	case s.Packed:
		return s.file.Functions().Single
	case s.isVariadic:
		return s.Fields == parameters && slices.Equal(s.Lists, []int{parameters - 1})
	}
	return s.Fields == parameters
}

// readRules reads moves, canonical and result.
func (r *reader) readRules() {
	functions := r.file.Functions()
	moves := r.definition(functions.Moves)
	if r.file.Traits.Partizan {
		r.refuse(moves, "a game with left and right")
	}
	read := []syntax.Node{moves}
	given := r.asMany(moves, r.run(function{node: moves}, r.arguments(moves), true))
	if !given.perItem {
		r.refuse(moves, "a move that is not made in the turn of one item")
	}
	for _, to := range given.items {
		if made, isMove := to.(move); isMove {
			to = made.to
		}
		left := r.checkPosition(moves, to)
		r.Order = max(r.Order, left.order)
		r.MaySplit = r.MaySplit || left.most > 1
	}
	if !functions.Canonical.IsAbsent() {
		canonical := r.definition(functions.Canonical)
		r.inCanonical = true
		if r.checkPosition(canonical, r.run(function{node: canonical}, r.arguments(canonical), false)).added {
			r.refuse(canonical, "a canonical that does more than sort the items, or drop some")
		}
		r.inCanonical = false
		read = append(read, canonical)
	}
	if !functions.Result.IsAbsent() {
		result := r.definition(functions.Result)
		r.readResult(result)
		read = append(read, result)
	}
	r.checkPurity(read...)
}

// definition gives the code of one of the rules' functions, and begins a reading of it.
func (r *reader) definition(rule eval.Value) syntax.Node {
	node := definitionOf(r.module, r.code, rule)
	if node == nil {
		r.refuse(nil, "a rule that is not a plain function")
	}
	r.variables = state{}
	return node
}

// arguments describes those of a function that takes a position.
func (r *reader) arguments(definition syntax.Node) []value {
	fields := make([]value, r.Fields)
	for field := range fields {
		fields[field] = own{field + 1}
		if r.isList(field) {
			l := wholeList(field)
			if r.isVariadic {
				l.class = tupleClass
			}
			fields[field] = l
		}
	}
	if r.Packed {
		// The tuple holds its lists as well, so none can be changed in place.
		for _, field := range r.Lists {
			l := fields[field].(list)
			l.aliased = true
			fields[field] = l
		}
		fields = []value{tuple{items: fields}}
	}
	parameters, _ := codeOf(definition)
	hasOthers := len(parameters.KwOnlyArgs) > 0 || parameters.KwArg != nil
	if len(parameters.All()) != len(fields) || (parameters.VarArg != nil) != r.isVariadic || hasOthers {
		r.refuse(definition, "parameters that are not those of the position")
	}
	return fields
}

// checkPosition requires that a value is a position with the same fixed fields, and with all the other items.
// It gives its first list.
func (r *reader) checkPosition(at syntax.Node, position value) list {
	const cause = "a move that may change more than one item, or a field beside the list"
	fields := []value{position}
	lead := 0
	switch display, isDisplay := position.(tuple); {
	case r.isVariadic:
		lead = r.Fields - 1
		fields = append(r.arguments(at)[:lead], position)
	case r.Packed || r.Fields > 1:
		if !isDisplay || len(display.items) != r.Fields {
			r.refuseUse(at, position, cause)
		}
		fields = display.items
	}
	first, _ := fields[r.Lists[0]].(list)
	for field, v := range fields {
		l, isList := v.(list)
		isKept := same(v, own{field + 1}) && !r.isList(field) ||
			isList && l.field == field && l.before && l.after && l.lead == lead
		// Several lists must stay in step.
		isInStep := !isList || len(r.Lists) == 1 || l.order == InPlace && l.count == first.count && l.count >= 0
		if !isKept || !isInStep {
			r.refuseUse(at, v, cause)
		}
	}
	return first
}
