package play

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// press obeys a key.
func (s *screen) press(key tea.KeyPressMsg) tea.Cmd {
	switch key.String() {
	case "ctrl+c":
		s.err = context.Canceled
		return tea.Quit
	case "ctrl+d":
		return tea.Quit
	case "up":
		s.selected--
	case "down", "tab":
		s.selected++
	case "pgup":
		s.selected = max(s.selected-s.menuRows, 0)
	case "pgdown":
		s.selected = min(s.selected+s.menuRows, len(s.entries)-1)
	case "esc":
		s.typed = ""
	case "backspace":
		runes := []rune(s.typed)
		s.typed = string(runes[:max(len(runes)-1, 0)])
	case "enter":
		if !s.busy {
			return s.submit()
		}
	default:
		s.typed += key.Text
	}
	// Past either end of the menu, the selection goes round to the other.
	s.selected = (s.selected + len(s.entries)) % max(len(s.entries), 1)
	return nil
}

// submit obeys the typed line, or plays the selected move if nothing is typed.
func (s *screen) submit() tea.Cmd {
	line := s.typed
	s.typed = ""
	if line == "" && s.entries != nil {
		line = s.offered.Exact(s.selected)
	}
	return s.startJob(func() jobDone {
		changed, err := s.act(s.ctx, line)
		return jobDone{waiting: !changed, err: err}
	})
}
