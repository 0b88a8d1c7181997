package pipe

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
)

// Process is what the server needs of the program that it runs in.
type Process struct {
	// LimitMemory puts the whole process under a limit, in bytes. Only its first call counts.
	LimitMemory func(limit int64)
	// Status words the progress of some work.
	Status func(progress session.Progress, spent time.Duration) string
}

// message is a line of the input.
type message struct {
	ID      int64           `json:"id"`
	Op      string          `json:"op"`
	Game    string          `json:"game"`    // the client's name for an open game
	Timeout time.Duration   `json:"timeout"` // 0 for none
	Request json.RawMessage `json:"request"`
}

// job is a request that has been read.
type job struct {
	message
	ctx context.Context
}

type server struct {
	Process
	out   *output
	games map[string]*api.Game
	// inHand is the request that is being answered, or nil.
	inHand atomic.Pointer[work]
}

// work is what the reports of progress need to know of a request.
type work struct {
	id    int64
	game  *api.Game // may be nil
	began time.Time
}

const (
	progressEvery = 100 * time.Millisecond
	// timeToStop is how long work gets to save what it has, once the client has gone.
	timeToStop = 700 * time.Millisecond
)

// Serve answers requests until the input ends or the context does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, process Process) {
	s := &server{Process: process, out: &output{to: out}, games: map[string]*api.Game{}}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	jobs := make(chan job, 1)
	go func() {
		readJobs(ctx, in, jobs)
		stop()
	}()
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		s.answerAll(ctx, jobs)
	}()
	<-ctx.Done()
	select {
	case <-finished:
	case <-time.After(timeToStop):
	}
}

// readJobs never waits for the work, so that it sees a cancellation or the end of the input at once.
func readJobs(ctx context.Context, in io.Reader, jobs chan job) {
	lines := bufio.NewReader(in)
	cancelLast := func() {}
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		var m message
		if json.Unmarshal(line, &m) != nil { // a client that is interrupted as it writes leaves half a line
			continue
		}
		cancelLast()
		select {
		case <-jobs: // it was given up before it began
		default:
		}
		jobCtx, cancel := context.WithCancel(ctx)
		cancelLast = cancel
		jobs <- job{m, jobCtx}
	}
}

func (s *server) answerAll(ctx context.Context, jobs <-chan job) {
	for {
		select {
		case j := <-jobs:
			s.answer(j)
		case <-ctx.Done():
			for _, g := range s.games {
				g.Close()
			}
			return
		}
	}
}

func (s *server) answer(j job) {
	ctx := j.ctx
	if j.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Timeout)
		defer cancel()
	}
	w := &work{id: j.ID, game: s.games[j.Game], began: time.Now()}
	s.inHand.Store(w)
	reports := time.AfterFunc(progressEvery, func() { s.reportProgress(w) })
	defer reports.Stop()
	defer s.inHand.Store(nil)

	operate, known := operations[j.Op]
	if !known {
		s.out.sendError(j.ID, diag.Inputf("there is no operation %q", j.Op).Fixf("install the package again"))
		return
	}
	answer, err := operate(&call{server: s, ctx: ctx, message: j.message})
	if err == nil {
		err = s.out.send(j.ID, "reply", answer)
	}
	if err != nil {
		s.out.sendError(j.ID, err)
	}
}

// progress is how far a request has come.
type progress struct {
	Count  int64   `json:"count"`
	Unit   string  `json:"unit"`
	Memory int64   `json:"memory"`
	Done   float64 `json:"done"`
	Text   string  `json:"text"`
}

// reportProgress goes on for as long as some work is in hand.
func (s *server) reportProgress(w *work) {
	for ; s.inHand.Load() == w; time.Sleep(progressEvery) {
		report := progress{Text: "working"}
		if w.game != nil {
			p := w.game.Progress()
			report = progress{p.Count, p.Unit, p.Memory, p.Done, s.Status(p, time.Since(w.began))}
		}
		if s.out.send(w.id, "progress", report) != nil { // the share that is done may be no number
			s.out.send(w.id, "progress", progress{Text: "working"})
		}
	}
}

// tell gives a function that sends text of some kind, as a part of whatever request is in hand.
func (s *server) tell(kind string) func(string) {
	return func(text string) {
		if w := s.inHand.Load(); w != nil {
			s.out.send(w.id, kind, text) // a string can always be encoded
		}
	}
}

func (s *server) front() api.Front {
	note := s.tell("note")
	return api.Front{
		Print:      printer(s.tell("print")),
		Note:       func(string) {}, // how a graph file was read is no warning
		Warn:       note,
		HandedOver: note,
		Doubt:      s.tell("doubt"),
		Spelling:   keywordSpelling,
	}
}

// call is one request at work.
type call struct {
	*server
	message
	ctx context.Context
}

// decode reads the request of package api. A field that this does not have is a mistake of the client's.
func (c *call) decode(request any) error {
	decoder := json.NewDecoder(bytes.NewReader(c.Request))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return diag.Inputf("the request cannot be read: %v", err).Fixf("check the types of the arguments")
	}
	return nil
}
