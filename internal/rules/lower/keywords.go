package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A parameter such as **options is mostly just passed on. Then it is no dict, but a value of keywordsKind, which
// has the names of the keywords as constants, each before its value. Otherwise it is a dict like any other.

// keywordsValue makes one of the keywords of a call that no parameter takes, which are given by their indices.
func keywordsValue(args arguments, surplus []int) *value {
	v := &value{kind: keywordsKind}
	for _, i := range surplus {
		v.items = append(v.items, lift(eval.Str(args.names[i])), args.keywords[i])
	}
	return v
}

// bindKeywords gives a value to the parameter **name of the function whose scope this is.
func (s *scope) bindKeywords(name string, keywords *value) {
	if !isOnlyPassedOn(s.syntax.Node, name) {
		entries := tuple()
		for pair := range slices.Chunk(keywords.items, 2) {
			entries.items = append(entries.items, s.materialize(tuple(pair...)))
		}
		keywords = s.step(gatherStep).dictOfEntries(dictFlavour, entries)
	}
	s.bind(name, keywords)
}

// isOnlyPassedOn reports whether a function uses a name only as in f(**name).
func isOnlyPassedOn(function syntax.Node, id string) bool {
	onlyPassed := true
	syntax.Inspect(function, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Keyword:
			_, isName := n.Value.(*syntax.Name)
			return n.Arg != "" || !isName
		case *syntax.Name:
			onlyPassed = onlyPassed && n.ID != id
		}
		return true
	})
	return onlyPassed
}

// addKeywords adds those of **mapping to the arguments of a call. Their names must be known.
func (s *scope) addKeywords(args *arguments, mapping syntax.Expr) {
	for pair := range slices.Chunk(s.namesAndValues(mapping), 2) {
		name, known := pair[0].asConstant()
		if !known || name.Kind() != eval.KindStr {
			s.refuse("a call has ** with names that are not constants")
		}
		s.addKeyword(args, name.Str(), pair[1])
	}
}

func (s *scope) addKeyword(args *arguments, name string, v *value) {
	if slices.Contains(args.names, name) {
		s.giveUp()
	}
	args.names = append(args.names, name)
	args.keywords = append(args.keywords, v)
}

// namesAndValues gives each key of a mapping, and then its value.
func (s *scope) namesAndValues(mapping syntax.Expr) (items []*value) {
	if display, isDisplay := mapping.(*syntax.Dict); isDisplay && !slices.Contains(display.Keys, nil) {
		for i, key := range display.Keys {
			items = append(items, s.expr(key), s.expr(display.Values[i]))
		}
		return items
	}
	v := s.expr(mapping)
	switch {
	case v.kind == keywordsKind:
		return v.items
	case !v.isConstantOf(eval.KindDict):
		s.refuse("a call has ** with names that are not constants")
	}
	for key, item := range v.constant.Dict().All() {
		items = append(items, lift(key), lift(item))
	}
	return items
}

// bindParameters gives a value to each parameter of the function whose scope this is. The first positional arguments
// have been taken one by one, and the rest are a sequence, or nil. It gives up where Python would raise a TypeError.
func (s *scope) bindParameters(d *definition, first []*value, rest *value, args arguments) {
	signature := &d.signature
	matched := make([]*value, len(signature.Parameters))
	surplus, mismatch := params.Bind(signature, matched, slices.Concat(first, args.keywords), args.names)
	if mismatch != nil {
		s.giveUp()
	}
	for i, p := range signature.Parameters {
		switch p.Kind {
		case params.VarKeyword:
			s.bindKeywords(p.Name, keywordsValue(args, surplus.Keywords))
		case params.VarPositional:
			s.bind(p.Name, cmp.Or(rest, tuple()))
		default:
			s.bind(p.Name, cmp.Or(matched[i], d.defaults[i]))
		}
	}
	if rest != nil && !signature.HasVarPositional() {
		s.giveUpIf(s.truthOf(rest)) // there are too many, unless it is empty
	}
}
