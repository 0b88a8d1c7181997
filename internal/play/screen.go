package play

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/grundy-dev/grundy/internal/diag"
)

// screen scrolls what is said as a dialogue does, and keeps below it a menu of the moves and a line to type in.
type screen struct {
	*Table
	ctx  context.Context
	said strings.Builder
	err  error

	busy     bool // the table is at work in another goroutine, and must not be read
	slow     bool
	prompt   string
	menu     []string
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
	s := &screen{Table: t, ctx: ctx, width: 80, rows: 8}
	t.Text.Out = &s.said
	t.begin()
	_, err := tea.NewProgram(s, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler()).Run()
	return errors.Join(s.err, ctx.Err(), err)
}

func (s *screen) work(do func() (bool, error)) tea.Cmd {
	s.busy, s.slow = true, false
	return tea.Batch(func() tea.Msg {
		waiting, err := do()
		return worked{waiting, err}
	}, tea.Tick(time.Second, func(time.Time) tea.Msg { return tick{} }))
}

func (s *screen) Init() tea.Cmd { return s.work(func() (bool, error) { return s.step(s.ctx) }) }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width, s.rows = max(msg.Width, 20), max(1, min(10, msg.Height-12))
	case tick:
		if s.slow = s.busy; s.busy {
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
	if s.err, s.menu = w.err, nil; w.err != nil || s.over {
		return tea.Sequence(show, tea.Quit)
	} else if !w.waiting {
		s.selected = 0
		return tea.Sequence(show, s.Init())
	}
	for i, move := range s.options {
		s.menu = append(s.menu, fmt.Sprintf("%3d. %s", i+1, s.describe(move)))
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
		s.selected = min(s.selected+s.rows, len(s.menu)-1)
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
		if s.typed = ""; line == "" && s.menu != nil {
			line = fmt.Sprint(s.selected + 1)
		}
		return s.work(func() (bool, error) {
			changed, err := s.act(s.ctx, line)
			return !changed, err
		})
	default:
		s.typed += key.Text
	}
	s.selected = (s.selected + len(s.menu)) % max(len(s.menu), 1)
	return nil
}

func (s *screen) View() tea.View {
	if s.busy && s.slow {
		p := s.Progress()
		return tea.NewView(fmt.Sprintf("Thinking: %s so far. Ctrl-C leaves.", diag.Count(p.Count, p.Unit)))
	} else if s.busy {
		return tea.NewView("")
	}
	var lines []string
	first := max(0, min(s.selected-s.rows/2, len(s.menu)-s.rows))
	for i := first; i < min(len(s.menu), first+s.rows); i++ {
		line := diag.Clip(s.menu[i], s.width-8)
		if i == s.selected && s.typed == "" {
			lines = append(lines, "\x1b[7m>"+line+"\x1b[0m")
		} else {
			lines = append(lines, " "+line)
		}
	}
	if s.menu != nil {
		lines = append(lines, fmt.Sprintf("     (%s: arrow keys and Enter, or type)", diag.Count(int64(len(s.menu)), "move")))
	}
	typed := []rune(diag.Printable(s.typed))
	last := s.prompt + string(typed[min(len(typed), max(0, len(typed)+len(s.prompt)+1-s.width)):])
	view := tea.NewView(strings.Join(append(lines, last), "\n"))
	view.Cursor = tea.NewCursor(diag.Width(last), len(lines))
	return view
}
