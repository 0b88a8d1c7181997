package syntax

// MatchValue matches what equals a literal or a dotted name.
type MatchValue struct {
	Span
	Value Expr
}

// MatchSingleton matches None, True or False by identity.
type MatchSingleton struct {
	Span
	Value any // nil or a bool
}

// MatchSequence matches a tuple, list or other sequence.
type MatchSequence struct {
	Span
	Patterns []Pattern
}

// MatchMapping matches a dict.
type MatchMapping struct {
	Span
	Keys     []Expr
	Patterns []Pattern
	Rest     string // the name of **rest, or empty
}

// MatchClass is cls(patterns, attr=pattern).
type MatchClass struct {
	Span
	Cls         Expr
	Patterns    []Pattern
	KwdAttrs    []string
	KwdPatterns []Pattern
}

// MatchStar is *name within a sequence pattern.
type MatchStar struct {
	Span
	Name string // empty for *_
}

// MatchAs is pattern as name, a bare name, or the wildcard _.
type MatchAs struct {
	Span
	Pattern Pattern // nil for a bare name and for _
	Name    string  // empty for _
}

// MatchOr is a | b.
type MatchOr struct {
	Span
	Patterns []Pattern
}

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}
