package syntax

// startsMatch tells the statement from other uses of the name match: only its line ends in a colon.
func (p *parser) startsMatch() bool {
	if t := p.peek(); t.kind != nameToken || t.text != "match" {
		return false
	}
	end := 1
	for p.ahead(end).kind < newlineToken {
		end++
	}
	return p.ahead(end - 1).is(":")
}

func (p *parser) matchStatement() Stmt {
	defer p.nest()()
	keyword := p.next()
	match := &Match{Subject: p.list(p.namedOrStarred)}
	p.expect(":")
	p.endLine()
	if p.next().kind != indentToken {
		panic(p.file.fail(keyword, "no indented case follows this match").Fixf("indent its cases"))
	}
	for p.peek().kind != dedentToken {
		if t := p.peek(); t.kind != nameToken || t.text != "case" {
			panic(p.unexpected("'case'"))
		}
		if n := len(match.Cases); n > 0 && match.Cases[n-1].Guard == nil {
			if capture := match.Cases[n-1].Pattern; matchesAll(capture) {
				panic(p.file.fail(capture, "a bare name matches everything, so the cases after it are never reached").
					Fixf("to compare with a variable, write: case x if x == %s", p.file.Source(capture)))
			}
		}
		start, branch := p.next().Start, &MatchCase{Pattern: p.patternList()}
		p.file.checkPattern(branch.Pattern)
		if p.accept("if") {
			branch.Guard = p.named()
		}
		branch.Body = p.block()
		branch.Span = p.from(start)
		match.Cases = append(match.Cases, branch)
	}
	p.next()
	match.Span = p.from(keyword.Start)
	return match
}

// patternList reads one pattern, or a sequence of them without brackets.
func (p *parser) patternList() Pattern {
	start := p.peek().Start
	items, comma := p.patternItems()
	if len(items) == 0 {
		panic(p.unexpected("a pattern"))
	}
	if _, starred := items[0].(*MatchStar); !comma && !starred {
		return items[0]
	}
	return &MatchSequence{p.from(start), items}
}

func (p *parser) patternItems() (items []Pattern, comma bool) {
	for starred := false; p.startsExpr(); comma = true {
		if start := p.peek().Start; !starred && p.accept("*") {
			name := capturedName(p.name())
			items, starred = append(items, &MatchStar{p.from(start), name}), true
		} else {
			items = append(items, p.pattern())
		}
		if !p.accept(",") {
			break
		}
	}
	return items, comma
}

func capturedName(name string) string {
	if name == "_" {
		return ""
	}
	return name
}

// boundName reads the name after as or **, which cannot be the wildcard.
func (p *parser) boundName() string {
	if p.peek().text == "_" {
		panic(p.unexpected("a name other than _"))
	}
	return p.name()
}

func (p *parser) pattern() Pattern {
	defer p.nest()()
	start, pattern := p.peek().Start, p.closedPattern()
	if p.is("|") {
		choices := []Pattern{pattern}
		for p.accept("|") {
			choices = append(choices, p.closedPattern())
		}
		pattern = &MatchOr{p.from(start), choices}
	}
	if p.accept("as") {
		name := p.boundName()
		return &MatchAs{p.from(start), pattern, name}
	}
	return pattern
}

func (p *parser) closedPattern() Pattern {
	start := p.peek().Start
	switch {
	case p.accept("["):
		items, _ := p.patternItems()
		return &MatchSequence{p.closed(start, "]"), items}
	case p.accept("("):
		if p.accept(")") {
			return &MatchSequence{Span: p.from(start)}
		}
		inner := p.patternList()
		p.expect(")")
		return inner
	case p.accept("{"):
		return p.mappingPattern(start)
	case p.is("None") || p.is("True") || p.is("False"):
		t := p.next()
		return &MatchSingleton{t.Span, namedConstants[t.text]}
	}
	value := p.patternValue()
	if p.accept("(") {
		return p.classPattern(start, value)
	}
	if name, bare := value.(*Name); bare {
		return &MatchAs{Span: name.Span, Name: capturedName(name.ID)}
	}
	return &MatchValue{p.from(start), value}
}

// patternValue reads a literal or a dotted name.
func (p *parser) patternValue() Expr {
	start := p.peek().Start
	if p.ahead(1).kind == numberToken && p.accept("-") {
		number := p.atom()
		return &UnaryOp{p.from(start), USub, number}
	}
	if _, constant := namedConstants[p.symbol()]; p.symbol() != "" && !constant {
		panic(p.unexpected("a pattern"))
	}
	value := p.atom()
	for p.accept(".") {
		attr := p.name()
		value = &Attribute{Span: p.from(start), Value: value, Attr: attr}
	}
	return value
}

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
	mapping.Span = p.closed(start, "}")
	return mapping
}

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
	class.Span = p.closed(start, ")")
	return class
}
