package play

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// screen scrolls what is said as a dialogue does, and keeps below it a menu of the moves and a line to type in.
type screen struct {
	*Table
	ctx  context.Context
	said strings.Builder
	err  error

	busy     bool // the table is at work in another goroutine, and must not be read
	slow     bool
	verySlow atomic.Bool // a perfect move is long in coming
	prompt   string
	offered  *match.Menu // the table's, which may be read while it is busy
	entries  []string
	selected int
	typed    string
	width    int
	rows     int
}

type (
	worked struct {
		waiting bool
		err     error
	}
	tick struct{}
)

// Screen plays on a terminal, until the game ends or the person leaves.
func (t *Table) Screen(ctx context.Context, in, out *os.File) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &screen{Table: t, ctx: ctx, busy: true, width: 80, rows: 8}
	t.Text.Out = &s.said
	t.Slow = func() { s.verySlow.Store(true) }
	t.begin()
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out)}
	_, err := tea.NewProgram(s, append(options, tea.WithoutSignalHandler())...).Run()
	return errors.Join(s.err, ctx.Err(), err)
}

func (s *screen) work(do func() (bool, error)) tea.Cmd {
	s.busy, s.slow = true, false
	return tea.Batch(func() tea.Msg {
		waiting, err := do()
		return worked{waiting, err}
	}, tea.Tick(time.Second, func(time.Time) tea.Msg { return tick{} }))
}

func (s *screen) Init() tea.Cmd {
	return s.work(func() (bool, error) {
		waiting, err := s.step(s.ctx)
		if waiting {
			s.explainList()
		}
		return waiting, err
	})
}

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width, s.rows = max(msg.Width, 20), max(1, min(10, msg.Height-12))
	case tick:
		s.slow = s.busy
		if s.busy {
			return s, tea.Tick(time.Second, func(time.Time) tea.Msg { return tick{} })
		}
	case worked:
		return s, s.finished(msg)
	case tea.PasteMsg:
		s.typed += strings.Join(strings.Fields(msg.Content), " ")
	case tea.KeyPressMsg:
		return s, s.press(msg)
	}
	return s, nil
}

func (s *screen) finished(w worked) tea.Cmd {
	var show tea.Cmd
	if s.said.Len() > 0 {
		show = tea.Println(strings.TrimSuffix(s.said.String(), "\n"))
		s.said.Reset()
	}
	s.err, s.entries = w.err, nil
	s.verySlow.Store(false)
	if w.err != nil || s.over {
		s.slow = false
		return tea.Sequence(show, tea.Quit)
	}
	if !w.waiting {
		s.selected = 0
		return tea.Sequence(show, s.Init())
	}
	s.offered = s.menu
	for i := range s.offered.Moves {
		s.entries = append(s.entries, s.entry(i))
	}
	s.busy, s.prompt = false, s.name(s.Player)+" to move: "
	return show
}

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
		s.selected = max(s.selected-s.rows, 0)
	case "pgdown":
		s.selected = min(s.selected+s.rows, len(s.entries)-1)
	case "esc":
		s.typed = ""
	case "backspace":
		runes := []rune(s.typed)
		s.typed = string(runes[:max(len(runes)-1, 0)])
	case "enter":
		if s.busy {
			break
		}
		line := s.typed
		s.typed = ""
		if line == "" && s.entries != nil {
			line = s.offered.Exact(s.selected)
		}
		return s.work(func() (bool, error) {
			changed, err := s.act(s.ctx, line)
			return !changed, err
		})
	default:
		s.typed += key.Text
	}
	s.selected = (s.selected + len(s.entries)) % max(len(s.entries), 1)
	return nil
}

func (s *screen) View() tea.View {
	if s.busy && s.slow {
		p := s.Progress()
		status := fmt.Sprintf("Thinking: %s so far. Ctrl-C leaves.", diag.Count(p.Count, p.Unit))
		if s.verySlow.Load() {
			status += "\n" + strings.Replace(slowAdvice, ". ", ".\n", 1)
		}
		return tea.NewView(status)
	}
	if s.busy {
		return tea.NewView("")
	}
	// The mark is on the move that Enter would make, so a typed number shows what it means.
	marked := s.selected
	if s.typed != "" {
		marked = s.offered.Find(s.typed)
	}
	centre := s.selected
	if marked >= 0 {
		centre = marked
	}
	var lines []string
	first := max(0, min(centre-s.rows/2, len(s.entries)-s.rows))
	for i := first; i < min(len(s.entries), first+s.rows); i++ {
		line := diag.Clip(s.entries[i], s.width-8)
		if i == marked {
			lines = append(lines, "\x1b[7m>"+line+"\x1b[0m")
		} else {
			lines = append(lines, " "+line)
		}
	}
	if s.entries != nil {
		count := diag.Count(int64(len(s.entries)), "move")
		lines = append(lines, fmt.Sprintf("     (%s: arrow keys and Enter, or type)", count))
	}
	typed := []rune(diag.Printable(s.typed))
	last := s.prompt + string(typed[min(len(typed), max(0, len(typed)+len(s.prompt)+1-s.width)):])
	view := tea.NewView(strings.Join(append(lines, last), "\n"))
	view.Cursor = tea.NewCursor(diag.Width(last), len(lines))
	return view
}
