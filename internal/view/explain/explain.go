// Package explain teaches an answer: why the position is won, lost or drawn.
package explain

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// mostRows is the most rows of a list or a sum that are shown.
const mostRows = 16

type explainer struct {
	*session.Answer
	session *session.Session
	text    render.Text
	lines   []string
}

// Lines gives the reasoning, as paragraphs. An indented line is a row of a table.
func Lines(ctx context.Context, s *session.Session, a *session.Answer) ([]string, error) {
	e := &explainer{Answer: a, session: s, text: render.Text{State: s.Rules.Text}}
	if a.Over() {
		e.ending()
		return e.lines, nil
	}
	if len(a.State) > 1 && a.Grundy != game.None {
		err := e.sum(ctx)
		return e.lines, err
	}
	if !a.Partial {
		e.options()
	}
	if len(a.State) == 1 {
		e.theorem()
	}
	return e.lines, nil
}

func (e *explainer) say(format string, args ...any) {
	e.lines = append(e.lines, fmt.Sprintf(format, args...))
}

func (e *explainer) name(state rules.State) string { return diag.Clip(e.session.Rules.Text(state), 60) }

func (e *explainer) move(c session.Choice) string {
	return diag.Clip(e.text.Move(e.To(c), c.Move), 120)
}

func (e *explainer) ending() {
	switch traits := e.session.Rules.Traits; {
	case traits.Scoring:
		e.say("Play has ended, and the points still due to the player to move, less the opponent's, are %v.", e.Score)
	case traits.Judged:
		e.say("Play has ended, by the rules' result or for want of a move, and the player to move %s.", render.Verdict(e.Value))
	case traits.Misere:
		e.say("There is no move. In misère play whoever cannot move wins, so this is an N-position: the next player wins.")
	default:
		e.say("There is no move, and whoever cannot move loses. So this is a P-position, won by the previous player, and its Grundy value is 0.")
	}
}

// options reasons from the values of the moves.
func (e *explainer) options() {
	e.say("The options, and what each leaves to the player who moves next:")
	width := 0
	shown := e.Choices[:min(len(e.Choices), mostRows)]
	for _, c := range shown {
		width = max(width, diag.Width(e.move(c)))
	}
	for _, c := range shown {
		left := map[game.Outcome]string{game.Loss: "P: a loss", game.Win: "N: a win", game.Draw: "a draw"}[c.Next.Outcome]
		if c.Next.Score != nil {
			sign := map[bool]string{true: "+", false: "-"}[c.Again]
			left = fmt.Sprintf("a score of %v, so the move is worth %v %s (%[1]v) = %[4]v", c.Next.Score, game.Move{BigPoints: c.Points}.AllPoints(), sign, c.Worth.Score)
		} else if e.Grundy != game.None {
			left += fmt.Sprintf(", Grundy value %v", c.Next.Number(game.GrundyMeasure))
		}
		e.say("  %s%s  %s", e.move(c), strings.Repeat(" ", width-diag.Width(e.move(c))), left)
	}
	if more := len(e.Choices) - len(shown); more > 0 {
		e.say("  and %s more, none of them better", diag.Grouped(int64(more)))
	}
	switch best := e.Choices[0]; {
	case e.Score != nil:
		e.say("The score is the most that a move is worth: %v.", e.Score)
	case e.Outcome == game.Win && best.Again:
		e.say("A move (%s) keeps the turn in a won position. So this is an N-position: the next player, the one to move, wins.", e.move(best))
	case e.Outcome == game.Win:
		e.say("A move (%s) leaves the opponent a loss. So this is an N-position: the next player, the one to move, wins.", e.move(best))
	case e.Outcome == game.Loss:
		e.say("Every move lets the opponent win. So this is a P-position: the previous player wins, and the one to move loses.")
	default:
		e.say("No move leaves the opponent a loss, but one (%s) does not let them win either. So this is a draw.", e.move(best))
	}
	if e.Grundy != game.None && e.HugeGrundy == nil {
		values := map[int64]bool{}
		for _, c := range e.Choices {
			values[c.Next.Grundy] = true
		}
		listed := strings.ReplaceAll(strings.Trim(fmt.Sprint(slices.Sorted(maps.Keys(values))), "[]"), " ", ", ")
		e.say("The Grundy value is the mex of the options' values, the least number that none of them has: mex{%s} = %d.", diag.Clip(listed, 120), e.Grundy)
	}
}

// theorem applies a built-in game's theory.
func (e *explainer) theorem() {
	t := e.session.Theory(e.State)
	if t == nil {
		return
	}
	p, reason := e.State[0].Args.Items(), ""
	if t.Reason != nil {
		reason = t.Reason(p)
	}
	if reason == "" && t.Heaps == nil && !e.ByTheory {
		return
	}
	if e.lines != nil {
		e.say("")
	}
	e.say("By %s: %s %s", t.Name, t.Statement, diag.Clip(reason, 600))
	if t.Heaps == nil {
		return
	}
	heaps := t.Heaps(p)
	e.columns(make([]string, len(heaps)), heaps)
	if e.Outcome == game.Win {
		e.balance(heaps, t.Heaps(e.To(e.Choices[0])[0].Args.Items()))
	} else {
		e.balanced(heaps)
	}
}

func (e *explainer) sum(ctx context.Context) error {
	c := session.Choice{}
	if len(e.Choices) > 0 {
		c = e.Choices[0]
	}
	states, names := []rules.State{c.Move.To}, make([]string, len(e.State))
	for i := range e.State {
		states, names[i] = append(states, e.State[i:i+1]), e.name(e.State[i:i+1])+" is a heap of "
	}
	values, err := e.session.Values(ctx, states)
	if err != nil {
		return err
	}
	heaps := make([]*big.Int, len(e.State))
	for i := range heaps {
		heaps[i] = values[i+1].Number(game.GrundyMeasure)
	}
	if e.ByTheory {
		e.say("Each part's Grundy value is known by %s: %s", e.Method, e.session.Theory(e.State).Statement)
	}
	e.say("By the Sprague-Grundy theorem, each part plays as a Nim heap the size of its Grundy value. " +
		"The whole is lost exactly when the nim-sum of those heaps, their binary sum with no carries, is 0.")
	e.columns(names, heaps)
	if e.Outcome == game.Win {
		after := slices.Clone(heaps)
		after[c.From] = values[0].Number(game.GrundyMeasure)
		e.balance(heaps, after)
		return nil
	}
	e.balanced(heaps)
	return nil
}

// columns writes heaps in binary, over their nim-sum.
func (e *explainer) columns(names []string, heaps []*big.Int) {
	total, bits, margin := new(big.Int), 1, len("nim-sum ")
	for i, heap := range heaps {
		total.Xor(total, heap)
		if i < mostRows {
			margin = max(margin, diag.Width(names[i]+heap.String()))
		}
		bits = max(bits, heap.BitLen())
	}
	margin = max(margin, len("nim-sum "+total.String()))
	if bits > 70 {
		e.say("The nim-sum is %s.", diag.Clip(total.String(), 200))
		return
	}
	row := func(name string, n *big.Int) {
		e.say("  %s%s  %0*b", strings.Repeat(" ", margin-diag.Width(name+n.String())), name+n.String(), bits, n)
	}
	for i, heap := range heaps[:min(len(heaps), mostRows)] {
		row(names[i], heap)
	}
	if len(heaps) > mostRows {
		e.say("  and %s more", diag.Grouped(int64(len(heaps)-mostRows)))
	}
	e.say("  %s  %s", strings.Repeat(" ", margin), strings.Repeat("-", bits))
	row("nim-sum ", total)
}

// balance says how the best move makes the nim-sum 0.
func (e *explainer) balance(before, after []*big.Int) {
	change := ""
	if len(before) == len(after) {
		var changed []int
		for i := range before {
			if before[i].Cmp(after[i]) != 0 {
				changed = append(changed, i)
			}
		}
		if len(changed) == 1 {
			change = diag.Clip(fmt.Sprintf("turns the heap of %v into %v, which ", before[changed[0]], after[changed[0]]), 200)
		}
	}
	e.say("Some column has an odd number of ones. One move (%s) %smakes every column even.", e.move(e.Choices[0]), change)
	e.copying(after, e.To(e.Choices[0]), "After that the")
}

func (e *explainer) balanced(heaps []*big.Int) {
	e.say("Every column has an even number of ones. Any move changes one heap, and so spoils that, and the opponent can then restore it.")
	e.copying(heaps, e.State, "Indeed the")
}

// copying points out where the winner needs no arithmetic.
func (e *explainer) copying(heaps []*big.Int, state rules.State, lead string) {
	odd := map[string]bool{}
	if len(e.State) > 1 {
		for i := range state {
			odd[state[i:i+1].RepKey()] = !odd[state[i:i+1].RepKey()]
		}
	} else {
		for _, heap := range heaps {
			odd[heap.String()] = !odd[heap.String()] && heap.Sign() > 0
		}
	}
	if len(odd) > 0 && !slices.Contains(slices.Collect(maps.Values(odd)), true) && slices.ContainsFunc(heaps, func(h *big.Int) bool { return h.Sign() > 0 || len(e.State) > 1 }) {
		e.say("%s parts pair off, so the winner can simply copy each of the opponent's moves in the other of the pair.", lead)
	}
}
