package board

import (
	"cmp"
	"regexp"
	"slices"
)

// chooseMakers decides how each field is drawn.
func (p *plan) chooseMakers(all []*series, s *survey) {
	rest := slices.DeleteFunc(slices.Clone(all), (*series).isFlag)
	isDrawn := map[int]bool{}
	// use takes on a maker, and the fields that it draws.
	use := func(m maker, drawn ...*series) {
		if len(drawn) == 0 {
			return
		}
		p.makers = append(p.makers, m)
		for _, one := range drawn {
			isDrawn[one.index] = true
		}
		rest = slices.DeleteFunc(rest, func(one *series) bool { return isDrawn[one.index] })
	}
	m, drawn := networkMaker(rest)
	use(m, drawn...)
	m, drawn = barMaker(rest)
	use(m, drawn...)
	m, drawn = cellsMaker(rest)
	use(m, drawn...)
	m, drawn = poolMaker(rest)
	use(m, drawn...)

	rest = slices.DeleteFunc(rest, (*series).isConstant)
	for _, one := range slices.Clone(rest) {
		if m, found := p.listMaker(one, all); found {
			m.title = p.titleOf(one)
			use(m, one)
		}
	}
	asHeaps := heapsAmong(rest, len(p.makers) > 0)
	use(p.heapsMaker(asHeaps, s), asHeaps...)
	if len(p.makers) == 0 && len(rest) == 1 { // a lone number that is no heap, such as a running total
		if m, found := trackMaker(rest[0], rest[0].name); found {
			use(m, rest[0])
		}
	}
	numbers := slices.Clone(rest)
	use(p.numbersMaker(numbers), numbers...)

	slices.SortStableFunc(p.makers, func(a, b maker) int { return cmp.Compare(a.rank, b.rank) })
	isTitled := func(m maker) bool { return m.title != "" }
	if first := slices.IndexFunc(p.makers, isTitled); first >= 0 && !slices.ContainsFunc(p.makers[first+1:], isTitled) {
		p.makers[first].title = "" // one alone needs none
	}
	p.noted = slices.DeleteFunc(span(0, len(all)), func(index int) bool { return isDrawn[index] })
}

var moversName = regexp.MustCompile(`(?i)^(me|my|mine|own|cur|current|mover|us)($|_)`)

// titleOf gives the name of a field, or that of the player whose it is.
func (p *plan) titleOf(s *series) string {
	for _, pair := range p.swaps {
		if place := slices.Index(pair[:], s.index); place >= 0 && moversName.MatchString(p.names[pair[0]]) {
			return p.artist.Names[place]
		}
	}
	return s.name
}
