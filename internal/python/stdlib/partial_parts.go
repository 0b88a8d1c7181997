package stdlib

import "github.com/grundy-dev/grundy/internal/python/eval"

// PartialParts takes apart what functools.partial made. The keywords are a dict, or absent.
// For any other value the function is absent.
func PartialParts(v eval.Value) (function eval.Value, args []eval.Value, keywords eval.Value) {
	p := partialClass.Of(v)
	if p == nil {
		return value{}, nil, value{}
	}
	return p.function, p.args, p.keywords
}
