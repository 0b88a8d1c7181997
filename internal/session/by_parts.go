package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/rules"
)

// byParts answers for a list that is beyond search, where the rules make it a sum of its items.
// The items' values come from a session of their own. parts_reach.go decides when a list is beyond search.
type byParts struct{ *Session }

// itemGame is what is known of the list in the positions of one set of rules.
type itemGame struct {
	of  *rules.File
	sum *parts.Sum // nil if the list is not shown to be one, or if the rules of one item have failed
	// session has the rules of one item. It is nil until it is needed.
	session *Session
	wasUsed bool
}

const partsMethod = "the sum of independent items"

// itemGame gives that of the present rules, for positions like some part.
func (s *Session) itemGame(like rules.Part) *itemGame {
	if s.items == nil || s.items.of != s.Rules {
		s.closeItems()
		s.items = &itemGame{of: s.Rules}
		s.items.sum, _ = parts.Find(s.Rules, like.Rep)
	}
	return s.items
}

// itemSession opens the rules of one item, once.
func (s *Session) itemSession(ctx context.Context) (*Session, error) {
	g := s.items
	if g.session != nil {
		return g.session, nil
	}
	const at = true
	file, err := g.sum.ItemRules(ctx, s.options, at)
	if err != nil {
		return nil, err
	}
	// A sum has no remoteness, so nothing is lost if a proof takes over from a search early.
	item := &Session{Name: s.Name, Source: s.Source, warn: s.warn, ofList: s}
	if s.MayUseProofs() {
		item.Proofs = max(s.Proofs, ProofsInPlay)
	}
	item.Wanted = game.GrundyMeasure
	item.options = parts.ItemOptions(s.options)
	item.answerers = item.newAnswerers(s.moreAnswerers)
	item.items = &itemGame{of: file} // an item is not taken apart again
	item.use(file)
	g.session = item
	return item, nil
}

// IsOfItem reports whether the session's rules are those of one item of a list. The user has not written them.
func (s *Session) IsOfItem() bool { return s.ofList != nil }

// aboutItem rewords a message from the rules of one item. Those end with lines that are not in the user's file.
func (s *Session) aboutItem(fault *diag.Error) *diag.Error {
	reworded := *fault
	lastLine := strings.Count(strings.TrimSuffix(s.Rules.Syntax().Text, "\n"), "\n") + 1
	if fault.Place.Line > lastLine {
		reworded.Place = diag.Place{}
	}
	const note = "the position is a sum of independent items, and this is about one of those"
	reworded.Notes = append([]string{note}, fault.Notes...)
	return &reworded
}

func (s *Session) closeItems() {
	if s.items != nil && s.items.session != nil {
		s.items.session.Close()
	}
}

func (s byParts) Cost(state rules.State, _ Query) float64 {
	if len(state) == 0 || !s.MayUseProofs() || s.Wanted == game.RemotenessMeasure || s.isTiny(state) {
		return Never
	}
	sum := s.itemGame(state[0]).sum
	if sum == nil || !sum.MaySplit && s.IsNear(state) {
		return Never
	}
	return Always
}

// itemsOf gives all the items of a state, and reports whether each of its parts is such a list.
func (s byParts) itemsOf(state rules.State) (all rules.State, fits bool) {
	for _, part := range state {
		items, fits := s.items.sum.Split(part.Rep)
		if !fits {
			return nil, false
		}
		all = append(all, items...)
	}
	return all, true
}

func (s byParts) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	findings, err := s.sumValues(ctx, states)
	if err != nil && diag.From(err).Kind == diag.Limit {
		return nil, s.aboutItem(diag.From(err))
	}
	if err == nil || ctx.Err() != nil {
		return findings, err
	}
	// An item has broken what the rules take for granted, or has met an error that is for a search to report.
	s.items.sum = nil
	return nil, nil
}

func (s byParts) sumValues(ctx context.Context, states []rules.State) ([]Finding, error) {
	item, err := s.itemSession(ctx)
	if err != nil || !s.items.wasUsed && !s.hasFarList(ctx, s.Largest(states)) {
		return nil, err
	}
	return findEach(ctx, states, func(ctx context.Context, state rules.State) (Finding, error) {
		value, each, err := s.sumValue(ctx, item, state)
		if each == nil {
			return Finding{}, err
		}
		s.items.wasUsed = true
		return Finding{Value: value, Method: partsMethod, Reasons: s.reasons(item, state, each)}, nil
	})
}

// sumValue gives the value of a state, and the findings of its items. Those are nil if any has no Grundy value.
func (s byParts) sumValue(ctx context.Context, item *Session, state rules.State) (game.Value, []Finding, error) {
	items, fits := s.itemsOf(state)
	if !fits {
		return game.Value{}, nil, nil
	}
	apart := make([]rules.State, len(items))
	for i := range items {
		apart[i] = items[i : i+1]
	}
	each, err := item.Values(ctx, apart)
	if err != nil || slices.ContainsFunc(each, func(f Finding) bool { return f.Grundy == game.None }) {
		return game.Value{}, nil, err
	}
	values := make([]game.Value, len(each))
	for i, finding := range each {
		values[i] = finding.Value
	}
	return game.OfBigGrundy(nimSumOf(values...)), append([]Finding{}, each...), nil
}

// reasons gives the argument for the value of a state, from the findings of its items.
func (s byParts) reasons(item *Session, state rules.State, each []Finding) []string {
	const mostShown = 12
	const isSum = "Each move changes one item of %s, and reads no other. " +
		"So the position is a sum of independent games, and its Grundy value is the xor of theirs:"
	reasons := []string{fmt.Sprintf(isSum, strings.Join(s.items.sum.Names(), " and "))}
	items, _ := s.itemsOf(state)
	for i, finding := range each[:min(len(each), mostShown)] {
		const line = "    %s has the value %v, by %s"
		value := finding.Number(game.GrundyMeasure)
		reasons = append(reasons, fmt.Sprintf(line, item.Rules.PartText(items[i].Args), value, finding.Method))
	}
	if len(each) > mostShown {
		reasons = append(reasons, fmt.Sprintf("    and %d more", len(each)-mostShown))
	}
	if i := slices.IndexFunc(each, func(f Finding) bool { return f.Reasons != nil }); i >= 0 {
		reasons = append(reasons, each[i].Reasons...)
	}
	return reasons
}

// Weigh has the rules list the moves if they are few, which gives their labels.
// Otherwise it puts the best moves of the items back into their lists.
func (s byParts) Weigh(ctx context.Context, a *Answer, query Query) error {
	item := s.items.session
	items, _ := s.itemsOf(a.State)
	areFew, err := s.hasFewMoves(ctx, item, a.State)
	if err != nil {
		return err
	}
	if areFew {
		return s.weighListed(ctx, item, a)
	}
	if query.All {
		return ErrTooManyToList
	}
	ofItems, err := item.Solve(ctx, Position{State: items}, Query{Best: query.Best})
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, choice := range ofItems.Choices[:min(ofItems.Best, max(query.Best, 1))] {
		choice.Move, err = s.inList(ctx, a.State, choice.Move)
		if err != nil {
			return err
		}
		if key := a.To(choice).Key(); !seen[key] {
			seen[key] = true
			choice.Next.Remoteness, choice.Worth.Remoteness = game.None, game.None
			a.Choices = append(a.Choices, choice)
		}
	}
	a.Best, a.BestCount, a.Partial = len(a.Choices), game.None, !ofItems.Over()
	return nil
}

// hasFewMoves reports whether a state's moves can all be listed and weighed. A proof may have spared many.
func (s byParts) hasFewMoves(ctx context.Context, item *Session, state rules.State) (bool, error) {
	const mostItemsListed = 200_000 // in all the positions that the moves lead to
	items, _ := s.itemsOf(state)
	_, each, err := s.sumValue(ctx, item, state)
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(each, func(f Finding) bool { return f.Reasons != nil }) {
		return false, nil
	}
	most := mostItemsListed / max(len(items), 1)
	count, err := item.Rules.CountMoves(ctx, items, most)
	return count < most, err
}

func (s byParts) weighListed(ctx context.Context, item *Session, a *Answer) error {
	return s.weighEveryMove(ctx, a, func(ctx context.Context, _ *Answer, states []rules.State) ([]game.Value, error) {
		values := make([]game.Value, len(states))
		for i, state := range states {
			value, _, err := s.sumValue(ctx, item, state)
			if err != nil {
				return nil, err
			}
			values[i] = value
		}
		return values, nil
	})
}

// inList turns a move in one of a state's items into a move in the list that holds it.
func (s byParts) inList(ctx context.Context, state rules.State, move rules.Move) (rules.Move, error) {
	from, index := 0, move.From
	for {
		items, _ := s.items.sum.Split(state[from].Rep)
		if index < len(items) {
			break
		}
		from++
		index -= len(items)
	}
	to, err := s.Rules.At(ctx, s.items.sum.Replace(state[from].Rep, index, move.To).Items())
	if err != nil {
		return move, err
	}
	move = s.moveTo(ctx, state[from], to)
	move.From = from
	return move, nil
}
