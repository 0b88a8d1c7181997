package play

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// nimTerminal starts Nim with heaps of 1 and 2. A person moves first, against a perfect machine.
func nimTerminal(t *testing.T) *Terminal {
	t.Helper()
	s, err := session.Open(t.Context(), "nim", session.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	start, err := s.Position(t.Context(), []string{"1", "2"}, false)
	if err != nil {
		t.Fatal(err)
	}
	text := render.Text{State: s.Rules.Text}
	return &Terminal{Match: match.New(s, start, 1), Machine: [2]bool{false, true}, Text: text}
}

func TestDialogues(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"a win", "to 1 1\n1\n", "You win."},
		{"a slip", "to 1 0\n", "The machine wins."},
		{"changing sides", "swap\n", "The machine plays: take 1 from heap 2"},
		{"an illegal move", "to 0 0\n", "No move leads from (1, 2) to (0, 0)."},
		{"nothing to undo", "undo\n", "There is no move of yours to take back."},
		{"undoing a turn", "to 1 1\nundo\nto 0 2\n", "The machine wins."},
		{"no input", "", "The input ended before the game did."},
	} {
		var said strings.Builder
		table := nimTerminal(t)
		table.Text.Out = &said
		err := table.Dialogue(t.Context(), strings.NewReader(c.typed), func() error { return nil })
		if err != nil || !strings.Contains(said.String(), c.want) {
			t.Errorf("%s: the error is %v, and %q is wanted in:\n%s", c.name, err, c.want, &said)
		}
	}
}

func TestTheScreenMarksTheMoveThatEnterWouldMake(t *testing.T) {
	s := &screen{Terminal: nimTerminal(t), ctx: t.Context(), width: defaultWidth, menuRows: defaultMenuRows}
	s.Text.Out = &s.said
	waiting, err := s.step(t.Context())
	if !waiting || err != nil {
		t.Fatalf("waiting is %t, with the error %v", waiting, err)
	}
	s.Update(jobDone{waiting: true})
	for _, c := range []struct {
		key    tea.KeyPressMsg
		marked int
	}{
		{tea.KeyPressMsg{Code: tea.KeyUp}, 2}, // round from the first of the three moves to the last
		{tea.KeyPressMsg{Code: '2', Text: "2"}, 1},
		{tea.KeyPressMsg{Code: tea.KeyBackspace}, 2},
		{tea.KeyPressMsg{Code: tea.KeyDown}, 0},
	} {
		s.Update(c.key)
		if lines := s.menuLines(); !strings.HasPrefix(lines[c.marked], reverseVideo) {
			t.Errorf("after %v, line %d has no mark: %q", c.key, c.marked, lines)
		}
	}
}
