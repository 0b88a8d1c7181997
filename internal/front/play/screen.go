package play

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/grundy-dev/grundy/internal/session/match"
)

// screen scrolls what is said as a dialogue does, and keeps below it a menu of the moves and a line to type in.
//
// It is a Bubble Tea model. Each step or typed line runs as a job in another goroutine, so that Ctrl-C still works.
// While a job runs, the screen must not read the Terminal, and so it keeps its own copy of what it shows.
type screen struct {
	*Terminal
	ctx  context.Context
	said strings.Builder // by the present job
	err  error

	busy     bool        // a job is running
	slow     bool        // it has run long enough to show its progress
	verySlow atomic.Bool // it is a perfect move that is long in coming; the job sets this

	offered  *match.Menu // the person's moves
	entries  []string    // a line for each of those
	selected int         // the index of the one that the arrow keys are on
	prompt   string
	typed    string

	width    int
	menuRows int
}

// The messages that a screen sends itself.
type (
	jobDone struct {
		waiting bool // for a person
		err     error
	}
	progressTick struct{}
)

// The measures of the screen, in characters and lines.
const (
	defaultWidth    = 80
	leastWidth      = 20
	defaultMenuRows = 8
	mostMenuRows    = 10
	rowsAboveMenu   = 12 // kept for the picture of the position
)

// Screen plays on a terminal, until the game ends or the person leaves.
func (t *Terminal) Screen(ctx context.Context, in, out *os.File) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &screen{Terminal: t, ctx: ctx, busy: true, width: defaultWidth, menuRows: defaultMenuRows}
	t.Text.Out = &s.said
	t.Slow = func() { s.verySlow.Store(true) }
	t.begin()
	program := tea.NewProgram(s,
		tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	_, err := program.Run()
	return errors.Join(s.err, ctx.Err(), err)
}

func (s *screen) Init() tea.Cmd { return s.startStep() }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width = max(msg.Width, leastWidth)
		s.menuRows = max(1, min(mostMenuRows, msg.Height-rowsAboveMenu))
	case progressTick:
		s.slow = s.busy
		if s.busy {
			return s, nextTick()
		}
	case jobDone:
		return s, s.finishJob(msg)
	case tea.PasteMsg:
		s.typed += strings.Join(strings.Fields(msg.Content), " ") // as one line
	case tea.KeyPressMsg:
		return s, s.press(msg)
	}
	return s, nil
}

func nextTick() tea.Cmd {
	return tea.Tick(time.Second, func(time.Time) tea.Msg { return progressTick{} })
}

func (s *screen) startJob(job func() jobDone) tea.Cmd {
	s.busy = true
	s.slow = false
	return tea.Batch(func() tea.Msg { return job() }, nextTick())
}

func (s *screen) startStep() tea.Cmd {
	return s.startJob(func() jobDone {
		waiting, err := s.step(s.ctx)
		if waiting {
			s.explainList()
		}
		return jobDone{waiting: waiting, err: err}
	})
}

// finishJob prints what a job has said. It then leaves, starts the next step, or offers the person's moves.
func (s *screen) finishJob(done jobDone) tea.Cmd {
	var printSaid tea.Cmd
	if s.said.Len() > 0 {
		printSaid = tea.Println(strings.TrimSuffix(s.said.String(), "\n"))
		s.said.Reset()
	}
	s.err = done.err
	s.entries = nil
	s.verySlow.Store(false)
	switch {
	case done.err != nil || s.over:
		s.slow = false // the screen stays busy, so that its last view is empty
		return tea.Sequence(printSaid, tea.Quit)
	case !done.waiting:
		s.selected = 0
		return tea.Sequence(printSaid, s.startStep())
	}
	s.offered = s.menu
	for i := range s.offered.Moves {
		s.entries = append(s.entries, s.entry(i))
	}
	s.prompt = s.name(s.Player) + " to move: "
	s.busy = false
	return printSaid
}
