package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// isLogCall reports whether a call, of a method of some receiver, only logs a message.
func isLogCall(receiver *value, method string, call *syntax.Call) bool {
	hasDoubleStar := slices.ContainsFunc(call.Keywords, func(k *syntax.Keyword) bool { return k.Arg == "" })
	isPlain := !hasDoubleStar && !slices.ContainsFunc(call.Args, isStarred)
	return isPlain && receiver.kind == constantKind && stdlib.IsLogCall(receiver.constant, method)
}

// logCall lowers such a call. The message is dropped, so its parts are run as those of a label are.
func (s *scope) logCall(call *syntax.Call) *value {
	for _, arg := range call.Args {
		s.moveLabel(arg)
	}
	for _, keyword := range call.Keywords {
		s.moveLabel(keyword.Value)
	}
	return none
}
