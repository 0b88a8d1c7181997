package syntax

// startsMatch tells the statement from other uses of the name match: only its line ends in a colon.
func (p *parser) startsMatch() bool {
	if !p.peek().isName("match") {
		return false
	}
	last := 0
	for p.ahead(last + 1).isCode() {
		last++
	}
	return p.ahead(last).is(":")
}

func (p *parser) matchStatement() Stmt {
	p.nest()
	defer p.unnest()
	keyword := p.next()
	match := &Match{Subject: p.itemOrTuple(p.namedOrStarred)}
	p.expect(":")
	p.expectLineEnd()
	if p.peek().kind != indentToken {
		panic(p.file.fail(keyword, "no indented case follows this match").Fixf("indent its cases"))
	}
	p.next()
	for p.peek().kind != dedentToken {
		if !p.peek().isName("case") {
			panic(p.unexpected("'case'"))
		}
		if len(match.Cases) > 0 {
			p.file.checkCanFail(match.Cases[len(match.Cases)-1])
		}
		match.Cases = append(match.Cases, p.matchCase())
	}
	p.next()
	match.Span = p.from(keyword.Start)
	return match
}

func (p *parser) matchCase() *MatchCase {
	keyword := p.next()
	pattern := p.patternOrSequence()
	p.file.checkPattern(pattern)
	var guard Expr
	if p.accept("if") {
		guard = p.named()
	}
	body := p.block()
	return &MatchCase{Span: p.from(keyword.Start), Pattern: pattern, Guard: guard, Body: body}
}

// patternOrSequence reads one pattern, or a sequence of them without brackets.
func (p *parser) patternOrSequence() Pattern {
	start := p.peek().Start
	items, hasComma := p.sequenceItems()
	if len(items) == 0 {
		panic(p.unexpected("a pattern"))
	}
	if _, starred := items[0].(*MatchStar); !hasComma && !starred {
		return items[0]
	}
	return &MatchSequence{Span: p.from(start), Patterns: items}
}

// sequenceItems reads patterns with commas between them. At most one may have a star.
func (p *parser) sequenceItems() (items []Pattern, hasComma bool) {
	seenStar := false
	for p.startsExpr() {
		if p.is("*") && !seenStar {
			seenStar = true
			items = append(items, p.starPattern())
		} else {
			items = append(items, p.pattern())
		}
		if !p.accept(",") {
			break
		}
		hasComma = true
	}
	return items, hasComma
}

func (p *parser) starPattern() Pattern {
	star := p.next()
	name := p.name()
	return &MatchStar{Span: p.from(star.Start), Name: capturedName(name)}
}

// capturedName gives the variable that a name in a pattern binds, which is none for the wildcard.
func capturedName(name string) string {
	if name == "_" {
		return ""
	}
	return name
}

// boundName reads the name after as or **, which cannot be the wildcard.
func (p *parser) boundName() string {
	if p.peek().isName("_") {
		panic(p.unexpected("a name other than _"))
	}
	return p.name()
}

// pattern reads one choice, or several with | between them, and then perhaps as name.
func (p *parser) pattern() Pattern {
	p.nest()
	defer p.unnest()
	start := p.peek().Start
	pattern := p.choice()
	if p.is("|") {
		choices := []Pattern{pattern}
		for p.accept("|") {
			choices = append(choices, p.choice())
		}
		pattern = &MatchOr{Span: p.from(start), Patterns: choices}
	}
	if p.accept("as") {
		name := p.boundName()
		return &MatchAs{Span: p.from(start), Pattern: pattern, Name: name}
	}
	return pattern
}

// choice reads a pattern that has no | or as outside brackets. Python's grammar calls it a closed pattern.
func (p *parser) choice() Pattern {
	start := p.peek().Start
	switch {
	case p.accept("["):
		items, _ := p.sequenceItems()
		return &MatchSequence{Span: p.closeBracket(start, "]"), Patterns: items}
	case p.accept("("):
		if p.accept(")") {
			return &MatchSequence{Span: p.from(start)}
		}
		inner := p.patternOrSequence()
		p.expect(")")
		return inner
	case p.accept("{"):
		return p.mappingPattern(start)
	case p.is("None") || p.is("True") || p.is("False"):
		t := p.next()
		return &MatchSingleton{Span: t.Span, Value: namedConstants[t.text]}
	}
	value := p.patternValue()
	if p.accept("(") {
		return p.classPattern(start, value)
	}
	if name, bare := value.(*Name); bare {
		return &MatchAs{Span: name.Span, Name: capturedName(name.ID)}
	}
	return &MatchValue{Span: p.from(start), Value: value}
}

// patternValue reads a literal, a negative number, or a name with or without dots.
func (p *parser) patternValue() Expr {
	start := p.peek().Start
	if p.is("-") && p.ahead(1).kind == numberToken {
		p.next()
		number := p.atom()
		return &UnaryOp{Span: p.from(start), Op: USub, Operand: number}
	}
	_, isConstant := namedConstants[p.symbol()]
	if p.peek().kind == symbolToken && !isConstant {
		panic(p.unexpected("a pattern"))
	}
	value := p.atom()
	for p.accept(".") {
		attr := p.name()
		value = &Attribute{Span: p.from(start), Value: value, Attr: attr}
	}
	return value
}

// mappingPattern reads what follows the { at start. Nothing may come after **rest.
func (p *parser) mappingPattern(start int) Pattern {
	mapping := &MatchMapping{}
	for !p.is("}") && mapping.Rest == "" {
		if p.accept("**") {
			mapping.Rest = p.boundName()
		} else {
			mapping.Keys = append(mapping.Keys, p.patternValue())
			p.expect(":")
			mapping.Patterns = append(mapping.Patterns, p.pattern())
		}
		if !p.accept(",") {
			break
		}
	}
	mapping.Span = p.closeBracket(start, "}")
	return mapping
}

// classPattern reads what follows cls(. After one attr=pattern, all must be of that form.
func (p *parser) classPattern(start int, cls Expr) Pattern {
	class := &MatchClass{Cls: cls}
	for !p.is(")") {
		if p.ahead(1).is("=") || class.KwdAttrs != nil {
			class.KwdAttrs = append(class.KwdAttrs, p.name())
			p.expect("=")
			class.KwdPatterns = append(class.KwdPatterns, p.pattern())
		} else {
			class.Patterns = append(class.Patterns, p.pattern())
		}
		if !p.accept(",") {
			break
		}
	}
	class.Span = p.closeBracket(start, ")")
	return class
}
