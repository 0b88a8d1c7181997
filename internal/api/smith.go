package api

import "github.com/grundy-dev/grundy/internal/game"

// Smith is Smith's generalised Grundy value, of a position from which play can go round a cycle.
type Smith struct {
	Infinite bool    `json:"infinite"`
	Value    *int64  `json:"value,omitzero"`   // if it is finite
	Reaches  []int64 `json:"reaches,omitzero"` // if it is infinite: the finite values that a move leads to
	Text     string  `json:"text"`
}

// smithOf gives nil for nil.
func smithOf(value *game.Smith) *Smith {
	if value == nil {
		return nil
	}
	smith := &Smith{Infinite: value.IsInfinite(), Value: unlessNone(value.Finite), Text: value.String()}
	if smith.Infinite {
		smith.Reaches = append([]int64{}, value.Reaches...)
	}
	return smith
}
