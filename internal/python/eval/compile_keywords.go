package eval

import (
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// keywordCall is a call with keywords and no star. It remembers which parameter each argument went to, for the
// signature that it met last, so that it need not match their names again.
type keywordCall struct {
	args  []operand
	names []string
	at    site

	signature *signature
	places    []int // nil if the arguments do not simply fill parameters of that signature
}

func (c *compiler) keywordCall(n *syntax.Call) *keywordCall {
	call := &keywordCall{args: c.operands(n.Args), at: c.site(n)}
	for _, keyword := range n.Keywords {
		call.names = append(call.names, keyword.Arg)
		call.args = append(call.args, c.operand(keyword.Value))
	}
	return call
}

// placesIn gives the index of each argument's parameter, or nil.
func (call *keywordCall) placesIn(s *signature) []int {
	if s != call.signature {
		call.signature, call.places = s, matchPlaces(&s.shape, len(call.args), call.names)
	}
	return call.places
}

// matchPlaces binds the numbers of some arguments, from 1, as if they were the arguments.
func matchPlaces(shape *params.Signature, count int, names []string) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i + 1
	}
	slots := make([]int, len(shape.Parameters))
	_, mismatch := params.Bind(shape, slots, numbers, names)
	if mismatch != nil || shape.HasVarPositional() || shape.HasVarKeyword() {
		return nil
	}
	places := make([]int, count)
	for place, number := range slots {
		if number > 0 {
			places[number-1] = place
		}
	}
	return places
}

// run evaluates the arguments, and calls fn on them.
func (call *keywordCall) run(f *frame, fn Value) Value {
	t := f.t
	base := len(t.args)
	if b := builtinOf(fn); b != nil && b.unbound == nil {
		s := b.signature(withoutInstance)
		if places := call.placesIn(s); places != nil {
			t.padArguments(base + len(s.shape.Parameters))
			for i, arg := range call.args {
				v := arg.get(f)
				t.args[base+places[i]] = v
			}
			f.at = call.at
			result := b.Fn(t, t.args[base:])
			t.args = t.args[:base]
			return result
		}
	}
	f.push(call.args)
	f.at = call.at
	return t.callPushed(fn, base, call.names)
}
