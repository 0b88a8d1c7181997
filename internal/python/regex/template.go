package regex

import (
	"strconv"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Insertion is a part of a template: some text, and then what a group has matched.
type Insertion struct {
	Text  string
	Group int // or NoGroup
}

// NoGroup is the Group of the text that ends a template.
const NoGroup = -1

// UnknownGroup is the error for a template that names a group which the pattern lacks. It is an IndexError in Python.
type UnknownGroup string

func (name UnknownGroup) Error() string { return "unknown group name '" + string(name) + "'" }

// Template reads a replacement text, in which \1 and \g<name> stand for groups.
func (p *Pattern) Template(template string) (parts []Insertion, err error) {
	defer catch(&err)
	s := scanner{text: []rune(template)}
	var text []rune
	for s.peek() != end {
		if !s.skip(`\`) {
			text = append(text, s.next(""))
			continue
		}
		group, isGroup := s.groupNumber()
		if !isGroup && s.skip("g<") {
			name := s.takeUntil('>')
			if syntax.IsName(name) && p.Names[name] == 0 {
				return nil, UnknownGroup(name)
			}
			group, isGroup = p.groupInTemplate(&s, name), true
		}
		if !isGroup {
			text = append(text, s.escapeInTemplate()...)
			continue
		}
		if group > p.Groups {
			return nil, s.fail("invalid group reference %d", group)
		}
		parts = append(parts, Insertion{string(text), group})
		text = nil
	}
	return append(parts, Insertion{string(text), NoGroup}), nil
}

// groupInTemplate reads the name or the number within \g<...>.
func (p *Pattern) groupInTemplate(s *scanner, name string) int {
	if number, isNamed := p.Names[name]; isNamed {
		return number
	}
	number, err := strconv.Atoi(name)
	if err != nil || number < 0 {
		panic(s.fail("bad character in group name '%s'", name))
	}
	return number
}

// escapeInTemplate reads on from a backslash. Before a mark that means nothing, the backslash stays.
func (s *scanner) escapeInTemplate() []rune {
	if '0' <= s.peek() && s.peek() <= '7' {
		return []rune{s.octal()}
	}
	letter := s.next(endsInBackslash)
	if r, found := control(letter); found {
		return []rune{r}
	}
	if isASCIILetter(letter) {
		panic(s.fail(`bad escape \%c`, letter))
	}
	return []rune{'\\', letter}
}
