package partizan

import "strings"

// Facts is all that is said of one value.
type Facts struct {
	Text                string
	Class               Class
	LeftStop, RightStop Number
	*Thermograph
	AtomicWeight string // "" unless the game is all-small
}

// Facts gathers those of a value. Its texts are abridged to about so many characters.
func (s *Store) Facts(v *Value, longestText int) Facts {
	facts := Facts{
		Text:        s.Text(v, longestText),
		Class:       s.Class(v),
		LeftStop:    v.leftStop,
		RightStop:   v.rightStop,
		Thermograph: s.Thermograph(v),
	}
	if weight := s.AtomicWeight(v); weight != nil {
		facts.AtomicWeight = s.Text(weight, longestText)
	}
	return facts
}

// IsAbridged reports whether the text leaves out a part of the form.
func (f Facts) IsAbridged() bool { return strings.Contains(f.Text, Omission) }
