package session

import "testing"

// The table is of Nim from 3 and 4, with each position after the first a Point(x, y). It was saved when a named tuple
// was stored as a plain one.
func TestOldTableOfNamedTuplesIsStillUsed(t *testing.T) {
	s, err := Open(t.Context(), "testdata/named_tuples.grundy", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	p, err := s.PlainPosition(t.Context(), []string{"Point(x=1, y=2)"})
	if err != nil {
		t.Fatal(err)
	}
	value, found, err := byTable{s}.lookUp(p.State)
	if !found || value.Grundy != 1^2 || err != nil {
		t.Errorf("got %+v, %v, %v", value, found, err)
	}
}
