package play

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/grundy-dev/grundy/internal/diag"
)

const (
	reverseVideo = "\x1b[7m"
	normalVideo  = "\x1b[0m"

	// entryMargin is how many columns of the terminal an entry of the menu leaves free.
	entryMargin = 8
)

// View draws what stands below the scrolled text.
func (s *screen) View() tea.View {
	if s.busy {
		return tea.NewView(s.progressText())
	}
	lines := s.menuLines()
	input := s.inputLine()
	view := tea.NewView(strings.Join(append(lines, input), "\n"))
	view.Cursor = tea.NewCursor(diag.Width(input), len(lines))
	return view
}

// progressText is empty until a job has turned out to be slow.
func (s *screen) progressText() string {
	if !s.slow {
		return ""
	}
	progress := s.Progress() // unlike the rest of the Terminal, this may be read while a job runs
	text := fmt.Sprintf("Thinking: %s so far. Ctrl-C leaves.", diag.Count(progress.Count, progress.Unit))
	if s.verySlow.Load() {
		text += "\n" + strings.Replace(slowAdvice, ". ", ".\n", 1)
	}
	return text
}

// menuLines gives the entries that fit, around the marked one.
// The mark is on the move that Enter would make, so a typed number shows what it means.
func (s *screen) menuLines() (lines []string) {
	if s.entries == nil {
		return nil
	}
	marked := s.selected
	if s.typed != "" {
		marked = s.offered.Find(s.typed) // negative if it is no move's key
	}
	centre := s.selected
	if marked >= 0 {
		centre = marked
	}
	first := max(0, min(centre-s.menuRows/2, len(s.entries)-s.menuRows))
	end := min(first+s.menuRows, len(s.entries))
	for i := first; i < end; i++ {
		entry := diag.Clip(s.entries[i], s.width-entryMargin)
		if i == marked {
			lines = append(lines, reverseVideo+">"+entry+normalVideo)
		} else {
			lines = append(lines, " "+entry)
		}
	}
	count := diag.Count(int64(len(s.entries)), "move")
	return append(lines, fmt.Sprintf("     (%s: arrow keys and Enter, or type)", count))
}

// inputLine gives the prompt, and as much of the end of the typed text as leaves a column for the cursor.
func (s *screen) inputLine() string {
	typed := []rune(diag.Printable(s.typed))
	room := max(s.width-len(s.prompt)-1, 0)
	hidden := max(len(typed)-room, 0)
	return s.prompt + string(typed[hidden:])
}
