package api

import (
	"context"
	"io"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/edges"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/far"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// SourceName stands in errors for a rule file that a request holds as text.
const SourceName = "rules.py"

// OpenRequest says which game to open, and how it is played and solved.
type OpenRequest struct {
	// Game is the name of a built-in game, or the path of a rule file, a graph file or a saved table.
	Game string `json:"game"`
	// Rules is the text of a rule file. Unless it is empty, it stands in place of Game.
	Rules string `json:"rules"`
	// NoFiles refuses a Game that is not built in, for a request that may read no file.
	NoFiles bool `json:"-"`

	Set []string `json:"set"` // each NAME=VALUE
	// Misere turns misère play on or off. If it is nil, the defaults and the rules decide.
	Misere   *bool    `json:"misere"`
	Defaults Defaults `json:"defaults"`
	// Turn is "left" or "right", for a partizan game to be played as an ordinary one. Without it, that has values.
	Turn string `json:"turn"`

	Search    bool          `json:"search"`    // use the rules alone, not a theory
	NoNative  bool          `json:"no_native"` // run the rules in the evaluator alone
	Limits    game.Limits   `json:"limits"`
	GraphFile edges.Options `json:"graph_file"`

	Front Front `json:"-"`

	forms  *partizan.Store // as session.Options has it
	source []byte          // of the rule file that Game names, if another machine has read that
}

// Defaults are settings that a request may overrule, such as those that a certificate holds.
type Defaults struct {
	Set    []string `json:"set"`
	Misere bool     `json:"misere"`
}

// Front is how a game speaks to its user, apart from responses. Any field may be nil.
type Front struct {
	// Print gets what the rules print.
	Print io.Writer
	// Note is told how a graph file was read.
	Note func(text string)
	// Warn is told of a solve that looks hopeless. It may be called from another goroutine.
	Warn func(text string)
	// HandedOver gets a warning when the evaluator takes over from machine code.
	HandedOver func(text string)
	// Doubt is told at once of typed words that may have been meant otherwise.
	// Without it, the doubts are a field of the response.
	Doubt func(text string)
	// Spelling names the options that a response's sentences speak of.
	Spelling render.Spelling
	// Reword puts a doubt that a response carries in the front's own words.
	Reword func(doubt string) string
}

// Game is an open game. It answers one request at a time, but any goroutine may call Progress.
type Game struct {
	session *session.Session
	front   Front
	// settings and misere say how the rules were changed, which a certificate must record.
	settings []string
	misere   bool
}

// Open loads a game, and makes sure that each of its settings has an effect.
func Open(ctx context.Context, request OpenRequest) (*Game, error) {
	if err := refuseTwoValues(request.Set); err != nil {
		return nil, err
	}
	g := &Game{
		front:    request.Front,
		settings: slices.Concat(request.Defaults.Set, request.Set),
		misere:   request.Defaults.Misere,
	}
	if request.Misere != nil {
		g.misere = *request.Misere
	}
	turn, err := rules.ReadTurn(request.Turn)
	if err != nil {
		return nil, err
	}
	g.session, err = request.openSession(ctx, session.Options{
		Set:        g.settings,
		Misere:     g.misere,
		Turn:       turn,
		Forms:      request.forms,
		Limits:     request.Limits,
		Print:      request.Front.Print,
		Evaluate:   request.NoNative,
		Search:     request.Search,
		Warn:       request.Front.Warn,
		HandedOver: request.Front.HandedOver,
		Answerers:  []func(*session.Session) session.Answerer{far.New},
		Graph:      session.GraphOptions{Options: request.GraphFile, Report: request.Front.Note},
	})
	if err != nil {
		return nil, err
	}
	if err := g.obeySettings(ctx, request); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (r OpenRequest) openSession(ctx context.Context, options session.Options) (*session.Session, error) {
	if r.Rules != "" {
		return session.OpenSource(ctx, SourceName, []byte(r.Rules), options)
	}
	if r.source != nil {
		if builtIn, err := session.OpenBuiltIn(ctx, r.Game, options); builtIn != nil || err != nil {
			return builtIn, err
		}
		return session.OpenSource(ctx, r.Game, r.source, options)
	}
	if !r.NoFiles {
		return session.Open(ctx, r.Game, options)
	}
	opened, err := session.OpenBuiltIn(ctx, r.Game, options)
	if opened == nil && err == nil {
		const longestName = 40
		return nil, diag.Inputf("there are no rules, and no built-in game %q", diag.Clip(r.Game, longestName)).
			Fixf("write some rules, or choose a game")
	}
	return opened, err
}

// Close releases what has been solved.
func (g *Game) Close() { g.session.Close() }

// Progress says how far long work has come.
func (g *Game) Progress() session.Progress { return g.session.Progress() }

// Tier says how the rules are run, once something has been solved.
func (g *Game) Tier() (name string, details []string) { return g.session.Tier() }

// Text gives a writer of text for people, which knows how this game's positions are typed.
func (g *Game) Text(out io.Writer) render.Text {
	return render.Text{Out: out, State: g.session.Shown, Spelling: g.front.Spelling}
}

// begin starts a request. The wanted measure, unless it is "", is one that the request's values must have.
// That of an earlier request must not linger, since it can force a search where a theory would do.
func (g *Game) begin(wanted game.Measure) error {
	if err := g.session.Rules.NeedsTurn(); err != nil {
		return err
	}
	g.session.Wanted = wanted
	g.session.Proofs = session.NoProofs
	return g.checkMeasure(wanted)
}

// position begins a request about one position, and reads its words. It returns the doubts for the response.
func (g *Game) position(ctx context.Context, words []string, at bool) (session.Position, []string, error) {
	if err := g.begin(""); err != nil {
		return session.Position{}, nil, err
	}
	position, doubts, err := g.session.ReadPosition(ctx, words, at)
	return position, g.raise(doubts), err
}

// raise tells the front of some doubts. If it does not listen, they are returned for the response to carry.
func (g *Game) raise(doubts []string) (unheard []string) {
	if g.front.Reword != nil && len(doubts) > 0 {
		doubts = listOf(doubts, g.front.Reword)
	}
	if g.front.Doubt == nil {
		return doubts
	}
	for _, doubt := range doubts {
		g.front.Doubt(doubt)
	}
	return nil
}
