package formula

import (
	"slices"
	"strings"
)

// A template starts with its precedence: 0 a choice, 1 or, 2 and, 3 not and the
// bit operators, 4 a comparison, 5 a sum, 6 a product, 7 an atom. That order is
// safe in all three languages. Then:
//
//	$a $b $c  an operand, in parentheses if its precedence is below a digit that follows
//	$a*       an operand that may be a bare generator
//	$x, $f    a comprehension's "x in list" in Python, and its function elsewhere
//	$p $q $k  names for a template's own use

// Language is one in which formulas are written.
type Language string

// The languages.
const (
	Python Language = "python"
	CPP    Language = "cpp"
	Go     Language = "go"
)

// String writes the term in Python.
func (t *Term) String() string { return t.in(Python) }

func (t *Term) in(language Language) string {
	p := &printer{Language: language}
	p.reserve(t)
	text, _ := p.term(t)
	return text
}

type printer struct {
	Language
	taken        []string
	naturalItems bool // the items of the list whose body is being written are not negative
}

func (p *printer) reserve(t *Term) {
	if t != nil && t.Op.leaf != notLeaf {
		p.taken = append(p.taken, t.Op.python[2:])
	} else if t != nil {
		p.reserve(t.A)
		p.reserve(t.B)
		p.reserve(t.C)
	}
}

func (p *printer) fresh(name string) string {
	for slices.Contains(p.taken, name) {
		name += name[:1]
	}
	return name
}

// natural reports whether a term, or each of its items, cannot be negative. items says so of an Element.
func (t *Term) natural(items bool) bool {
	switch {
	case t == nil || t.Op.sign == neverNegative || t.Sort() == Bool:
		return true
	case t.Op.leaf == element:
		return items
	case t.Op == Map:
		return t.B.natural(t.A.natural(items))
	case t.Op.each != nil || t.Op == At:
		return t.A.natural(items)
	}
	return t.Op.sign == keepsSign && t.A.natural(items) && t.B.natural(items)
}

func (p *printer) template(t *Term) string {
	switch op := t.Op; {
	case p.Language == Python || op.c == "":
		return op.python
	case op.natural != "" && t.A.natural(p.naturalItems) && t.B.Op.leaf == constant:
		return op.natural
	}
	return t.Op.c
}

func (p *printer) term(t *Term) (text string, precedence byte) {
	template := p.template(t)
	pieces := strings.Split(template[2:], "$")
	for i, piece := range pieces[1:] {
		key, rest := piece[0], piece[1:]
		switch key {
		case 'a', 'b', 'c':
			text, rest = p.operand(t, [...]*Term{t.A, t.B, t.C}[key-'a'], rest)
		case 'x':
			text = p.binder(t)
		case 'f':
			text = p.function(t)
		default:
			text = p.fresh(string(key))
		}
		pieces[i+1] = text + rest
	}
	return strings.Join(pieces, ""), template[0]
}

// operand writes one as the start of rest asks, and gives what is left of rest.
func (p *printer) operand(parent, t *Term, rest string) (string, string) {
	text, precedence := p.term(t)
	switch {
	case strings.HasPrefix(rest, "*"):
		if strings.HasPrefix(t.Op.python, "7 [") {
			text = text[1 : len(text)-1]
		}
		return text, rest[1:]
	case rest == "" || rest[0] < '0' || rest[0] > '7':
		return text, rest
	case precedence < rest[0] && !(t.Op == parent.Op && (t.Op == Xor || t.Op == or)):
		text = "(" + text + ")"
	}
	return text, rest[1:]
}

func (p *printer) binder(t *Term) string {
	list, _ := p.term(t.A)
	item, _ := p.term(t.C)
	if place := t.B.free(index); place != nil {
		return place.String() + ", " + item + " in enumerate(" + list + ")"
	}
	return item + " in " + list
}

func (p *printer) function(t *Term) string {
	inner := *p
	inner.naturalItems = t.A.natural(p.naturalItems)
	body, place := t.B, map[Language]string{Go: "_"}[p.Language]
	if body.Sort() == Bool {
		body = Count.Of(body)
	}
	text, _ := inner.term(body)
	item, _ := p.term(t.C)
	if leaf := body.free(index); leaf != nil {
		place, _ = p.term(leaf)
	}
	if p.Language == Go {
		return "func(" + place + ", " + item + " int64) int64 { return " + text + " }"
	}
	return "[&](" + strings.TrimSpace("ll "+place) + ", [[maybe_unused]] ll " + item + ") -> ll { return " + text + "; }"
}
