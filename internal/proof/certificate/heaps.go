package certificate

import (
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/proof/periodic"
)

// Period is a proof that the values of some heaps repeat. Package periodic checks it.
type Period struct {
	periodic.Proof
	// Items, unless it is nil, says that the position is a list of independent items, which package parts checks.
	// The proof is then about the rules of one item.
	Items *Items `json:"items,omitempty"`
}

// Items says how the rules of one item are made of the file's.
type Items struct {
	parts.Claim
	At bool `json:"at,omitempty"` // the inputs are those of moves, even if there is a start
}
