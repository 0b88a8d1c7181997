package formula

import (
	"fmt"
	"slices"
	"strings"
)

// An operation is spelled by a template, such as "5 $a5 - $b6" for subtraction.
//
// A template starts with a digit and a space. The digit is its precedence, in an order that is safe in all three
// languages:
//
//	0  a choice      2  and                          4  a comparison    6  a product
//	1  or            3  not and the bit operators    5  a sum           7  an atom, such as a name or a call
//
// The rest is copied, but for these:
//
//	$a $b $c  an operand
//	$a5       an operand that needs at least that precedence, and otherwise gets parentheses
//	$a*       an operand that loses its brackets or its list(), as in sum(x for x in a)
//	$x        a comprehension's "x in list", in Python
//	$r        a whole comprehension over the rows that pass a test, in Python
//	$f        a comprehension's body as a function, in C++ and Go
//	$p $q $k  names for the template's own use, which are changed if the term has them
//
// So subtraction binds like a sum, and may have a sum on its left as it is, but one on its right only in parentheses.

// precedenceOf gives a template's precedence, as a digit.
func precedenceOf(template string) byte { return template[0] }

// textOf gives a template without its precedence.
func textOf(template string) string { return template[len("7 "):] }

// Language is one in which formulas are written.
type Language string

// The languages.
const (
	Python Language = "python"
	CPP    Language = "cpp"
	Go     Language = "go"
)

// String writes the term in Python.
func (t *Term) String() string { return t.writtenIn(Python) }

func (t *Term) writtenIn(language Language) string {
	p := &printer{language: language}
	p.noteNames(t)
	return p.write(t)
}

// printer writes one term.
type printer struct {
	language    Language
	names       []string // of the term's leaves
	naturalItem bool     // within the body of a comprehension: no item of its list is negative
}

func (p *printer) noteNames(t *Term) {
	if t == nil {
		return
	}
	if t.Op.leaf != notLeaf {
		p.names = append(p.names, textOf(t.Op.python), t.Op.noun)
		return
	}
	p.noteNames(t.A)
	p.noteNames(t.B)
	p.noteNames(t.C)
}

// unusedName repeats a letter until no leaf has that name.
func (p *printer) unusedName(letter string) string {
	name := letter
	for slices.Contains(p.names, name) {
		name += letter
	}
	return name
}

// templateOf picks the spelling of a term's operation.
func (p *printer) templateOf(t *Term) string {
	op := t.Op
	if p.language == Python && t.picksRows() {
		return "7 [$r]"
	}
	if p.language == Python || op.c == "" {
		return op.python
	}
	if op == Map && t.B.Op.wide {
		return "7 wideMapped($a, $f)"
	}
	if op == mapRows && t.B.Op.wide {
		return "7 wideMappedRows($a, $f)"
	}
	if op.cNatural != "" && t.B.isConstant() && t.A.isNatural(p.naturalItem) {
		return op.cNatural
	}
	return op.c
}

// picksRows reports whether a term makes a number of those rows of a Table that pass a test.
func (t *Term) picksRows() bool {
	if t.Op != Compressed || t.A.Op != mapRows || t.B.Op != mapRows || t.B.B.freeIndex() != nil {
		return false
	}
	return t.A.A.String() == t.B.A.String() && t.A.C.String() == t.B.C.String()
}

// write fills in a term's template.
func (p *printer) write(t *Term) string {
	pieces := strings.Split(textOf(p.templateOf(t)), "$")
	// Each piece but the first starts with the letter that followed a $.
	for i := 1; i < len(pieces); i++ {
		letter, rest := pieces[i][:1], pieces[i][1:]
		switch letter {
		case "a":
			pieces[i] = p.operand(t, t.A, rest)
		case "b":
			pieces[i] = p.operand(t, t.B, rest)
		case "c":
			pieces[i] = p.operand(t, t.C, rest)
		case "x":
			pieces[i] = p.forClause(t) + rest
		case "r":
			pieces[i] = p.write(t.A.B) + " for " + p.forClause(t.A) + " if " + p.operand(t, t.B.B, "1") + rest
		case "f":
			pieces[i] = p.bodyAsFunction(t) + rest
		default:
			pieces[i] = p.unusedName(letter) + rest
		}
	}
	return strings.Join(pieces, "")
}

// operand writes an operand of parent, and then the rest of its piece of the template, which may start with a * or a
// precedence for it.
func (p *printer) operand(parent, t *Term, rest string) string {
	text := p.write(t)
	if rest == "" {
		return text
	}
	switch mark := rest[0]; {
	case mark == '*':
		template := textOf(p.templateOf(t))
		if strings.HasPrefix(template, "[") {
			text = text[1 : len(text)-1]
		} else if strings.HasPrefix(template, "list(") {
			text = text[len("list(") : len(text)-1]
		}
		return text + rest[1:]
	case '0' <= mark && mark <= '7':
		// Xor and "or" ask for more parentheses than they need, for the reader's sake. A chain of them reads well bare.
		isChain := t.Op == parent.Op && (t.Op == Xor || t.Op == or)
		if precedenceOf(p.templateOf(t)) < mark && !isChain {
			text = "(" + text + ")"
		}
		return text + rest[1:]
	}
	return text + rest
}

// forClause writes what follows "for" in a Python comprehension.
func (p *printer) forClause(t *Term) string {
	list, item := p.write(t.A), p.write(t.C)
	if filter := t.A; t.Op == Map && filter.Op == Filter && t.B.freeIndex() == nil && filter.B.freeIndex() == nil {
		test := filter.B.Replace(map[*Term]*Term{filter.C: t.C})
		return item + " in " + p.write(filter.A) + " if " + p.operand(filter, test, "1")
	}
	if place := t.B.freeIndex(); place != nil {
		if t.Op == mapRows {
			item = "(" + item + ")"
		}
		return fmt.Sprintf("%s, %s in enumerate(%s)", p.write(place), item, list)
	}
	return item + " in " + list
}

// bodyAsFunction writes a comprehension's body in C++ or Go, as a function that gives an int.
func (p *printer) bodyAsFunction(t *Term) string {
	body := t.B
	if body.Sort() == Bool {
		body = Count.Of(body)
	}
	inner := *p
	inner.naturalItem = t.A.isNatural(p.naturalItem)
	result := inner.write(body)

	var parameters []string
	for i, leaf := range t.bodyParameters() {
		switch {
		case p.language == Go && leaf == nil:
			parameters = append(parameters, "_")
		case p.language == Go:
			parameters = append(parameters, p.write(leaf))
		case leaf == nil:
			parameters = append(parameters, "ll")
		case i == 0 && !t.Op.folds: // a place has a name only if the body uses it
			parameters = append(parameters, "ll "+p.write(leaf))
		default:
			parameters = append(parameters, "[[maybe_unused]] ll "+p.write(leaf))
		}
	}
	if body.Op.wide {
		return fmt.Sprintf("func(%s int64) *big.Int { return %s }", strings.Join(parameters, ", "), result)
	}
	if p.language == Go {
		return fmt.Sprintf("func(%s int64) int64 { return %s }", strings.Join(parameters, ", "), result)
	}
	return fmt.Sprintf("[&](%s) -> ll { return %s; }", strings.Join(parameters, ", "), result)
}

// bodyParameters gives the leaves that are the parameters of a body in C++ and Go, and nil for one without a name.
// A fold's are the accumulator and the item. A comprehension's are the place, and the item or MostFields fields.
func (t *Term) bodyParameters() []*Term {
	switch {
	case t.Op.folds:
		return t.C.chained()
	case t.Op == mapRows:
		leaves := make([]*Term, 1+MostFields)
		leaves[0] = t.B.freeIndex()
		copy(leaves[1:], t.C.chained())
		return leaves
	}
	return []*Term{t.B.freeIndex(), t.C}
}
