package partizan

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Fate is what becomes of an option on the way to the canonical form. The zero Fate is that of one that stays.
type Fate struct {
	// DominatedBy, unless it is nil, is a better option of the same player. It may replace a reversible one.
	DominatedBy *Value
	// ReversedBy, unless it is nil, is the opponent's answer that makes the option reversible.
	// The player's own options from there, Replacements, then take its place.
	ReversedBy   *Value
	Replacements []*Value
}

// Fates gives that of each of a player's options in a game of some value.
func (s *Store) Fates(side game.Side, options []*Value, whole *Value) []Fate {
	best := s.undominated(side, slices.Clone(options))
	betterThan := func(option *Value, rivals []*Value) *Value {
		for _, rival := range rivals {
			if rival != option && s.AsGood(side, rival, option) {
				return rival
			}
		}
		return nil
	}
	fates := make([]Fate, len(options))
	for i, option := range options {
		if better := betterThan(option, best); better != nil {
			fates[i].DominatedBy = better
		} else if reply := s.reversingReply(side, option, whole); reply != nil {
			fates[i] = Fate{ReversedBy: reply, Replacements: s.optionsOf(side, reply)}
		} else {
			fates[i].DominatedBy = betterThan(option, s.optionsOf(side, whole))
		}
	}
	return fates
}
