package partizan

import (
	"slices"
	"strings"
)

const (
	// MostNesting is how deeply the brackets of an expression may nest. A text is abridged beyond it.
	MostNesting = 1000
	// LongestText is the most characters of a value that a program is given.
	LongestText = 100_000
	// Omission stands for what an abridged text leaves out.
	Omission = "..."
	// mostBars is the longest run of bars. A form that needs so many is put in braces, and the count starts again.
	mostBars = 4
)

// Text writes a value in CGSuite's plain notation, as in 3/4, *2, ^^*, +-1, Tiny(2) and {3||2|1}.
// If that would take more than about most characters, the deepest options are left out, each for an Omission.
func (s *Store) Text(v *Value, most int) string {
	if text, fits := s.textToDepth(v, MostNesting, most); fits {
		return text
	}
	// The greatest depth that fits lies in [low, high).
	best := Omission
	for low, high := 0, MostNesting; low < high; {
		depth := (low + high) / 2
		if text, fits := s.textToDepth(v, depth, most); fits {
			best, low = text, depth+1
		} else {
			high = depth
		}
	}
	return best
}

func (s *Store) textToDepth(v *Value, depth, most int) (text string, fits bool) {
	p := printer{Store: s, room: most}
	text = p.braced(v, depth)
	return text, p.room >= 0 && len(text) <= most
}

// printer writes one text. A form shares its parts, so its text can be far larger than it is.
type printer struct {
	*Store
	room int // the characters that are left, at most; once it is negative, the text is given up
}

// braced writes a value so that it can stand anywhere.
func (p *printer) braced(v *Value, depth int) string {
	text, bars := p.bare(v, depth)
	if bars > 0 {
		return "{" + text + "}"
	}
	return text
}

// bare writes a value without its outer braces, and gives the longest run of bars that this leaves outside any.
func (p *printer) bare(v *Value, depth int) (text string, bars int) {
	p.room--
	if p.room < 0 {
		return "", 0
	}
	p.step()
	if name, isNamed := p.nameOf(v); isNamed {
		text = name.String()
		p.room -= len(text) - 1
		return text, 0
	}
	if depth == 0 {
		return Omission, 0
	}
	left, right := p.sortedOptions(v)
	if p.isSwitch(v) {
		return "+-" + p.switchOptions(left, depth-1), 0
	}
	if text, isTiny := p.tiny(v, depth-1); isTiny {
		return text, 0
	}
	leftText, leftBars := p.side(left, depth-1)
	rightText, rightBars := p.side(right, depth-1)
	bars = 1 + max(leftBars, rightBars)
	text = leftText + strings.Repeat("|", bars) + rightText
	if bars == mostBars {
		return "{" + text + "}", 0
	}
	return text, bars
}

// side writes one player's options. A lone one needs no braces.
func (p *printer) side(options []*Value, depth int) (text string, bars int) {
	if len(options) == 1 {
		return p.bare(options[0], depth)
	}
	texts := make([]string, len(options))
	for i, option := range options {
		texts[i] = p.braced(option, depth)
	}
	return strings.Join(texts, ","), 0
}

// isSwitch reports whether a value is its own negative. The first tests save most values from being negated.
func (s *Store) isSwitch(v *Value) bool {
	return len(v.left) == len(v.right) && v.leftStop.equals(v.rightStop.Neg()) && s.Neg(v) == v
}

// compound matches the start of a value that, after +-, would look like a sum.
var compound = lazyPattern(`^([-\d/]+[*^v]|[-\d/]*[TM])`)

func (p *printer) switchOptions(options []*Value, depth int) string {
	if len(options) > 1 {
		text, _ := p.side(options, depth)
		return "{" + text + "}"
	}
	text := p.braced(options[0], depth)
	if compound().MatchString(text) {
		return "(" + text + ")"
	}
	return text
}

// tiny writes x + Tiny(g), which is {x || x | x - g}, or its mirror image, with Miny.
func (p *printer) tiny(v *Value, depth int) (text string, isTiny bool) {
	if len(v.left) != 1 || len(v.right) != 1 {
		return "", false
	}
	word, x, reply := "Tiny", v.left[0], v.right[0]
	if !x.IsNumber() {
		word, x, reply = "Miny", reply, x
	}
	back, threats := reply.left, reply.right
	if word == "Miny" {
		back, threats = threats, back
	}
	if !x.IsNumber() || reply.isSimple || !slices.Equal(back, []*Value{x}) || len(threats) != 1 {
		return "", false
	}
	size := p.Add(threats[0], p.Neg(x))
	if word == "Tiny" {
		size = p.Neg(size)
	}
	if size.rightStop.Cmp(Number{}) <= 0 {
		return "", false
	}
	if x != p.zero {
		word = x.leftStop.String() + word
	}
	return word + "(" + p.braced(size, depth) + ")", true
}
