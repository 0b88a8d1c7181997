package grundy

import (
	"math/big"
	"reflect"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// toPython converts a Go value that lies so deep within an argument. The bound on depth stops a slice that holds
// itself.
func toPython(v any, depth int) (eval.Value, error) {
	if n, ok := v.(*big.Int); ok && n != nil {
		return eval.BigInt(new(big.Int).Set(n)), nil
	}
	switch value := reflect.ValueOf(v); {
	case v == nil:
		return eval.None, nil
	case value.CanInt():
		return eval.Int(value.Int()), nil
	case value.CanUint():
		return eval.BigInt(new(big.Int).SetUint64(value.Uint())), nil
	case value.Kind() == reflect.Bool:
		return eval.Bool(value.Bool()), nil
	case value.Kind() == reflect.String:
		return eval.Str(string([]rune(value.String()))), nil // through runes, so that it is valid UTF-8
	case (value.Kind() == reflect.Slice || value.Kind() == reflect.Array) && depth < shape.MostDepth:
		items := make([]eval.Value, value.Len())
		for i := range items {
			var err error
			items[i], err = toPython(value.Index(i).Interface(), depth+1)
			if err != nil {
				return eval.None, err
			}
		}
		return eval.Tuple(items...), nil
	}
	return eval.None, diag.Inputf("a %T cannot be given to rules", v).
		Fixf("use nil, bools, ints, *big.Int, strings, and slices of those")
}

// fromPython converts a part of a position.
func fromPython(v eval.Value) any {
	switch v.Kind() {
	case eval.KindBool:
		return v.Truth()
	case eval.KindInt:
		return v.Int()
	case eval.KindBig:
		return new(big.Int).Set(v.BigInt())
	case eval.KindStr:
		return v.Str()
	case eval.KindFrozenSet:
		return fromPython(eval.Tuple(shape.Members(v)...))
	case eval.KindTuple:
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = fromPython(item)
		}
		return items
	case eval.KindObject:
		object := shape.ObjectOf(v)
		if object.Class.Kind == shape.Enum {
			return object.Member()
		}
		return fromPython(object.Plain)
	}
	return nil
}
