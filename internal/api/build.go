package api

import (
	"cmp"
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/session"
)

// DefaultCheckpointEvery is the least time between two checkpoints of a build, unless a request says otherwise.
const DefaultCheckpointEvery = 5 * time.Second

// BuildRequest asks for a table of all the positions that play can reach from one.
type BuildRequest struct {
	Position        []string      `json:"position"`
	At              bool          `json:"at"`
	Output          string        `json:"output"`           // the path of the file to write
	CheckpointEvery time.Duration `json:"checkpoint_every"` // 0 for DefaultCheckpointEvery
}

// BuildResponse is a table that has been saved.
type BuildResponse struct {
	File string `json:"file"`
	Value
	Positions int64 `json:"positions"`
	Bytes     int64 `json:"bytes"`
	Resumed   bool  `json:"resumed"` // from a checkpoint

	Built session.Built `json:"-"`
}

// Build solves a position, and saves all that was solved.
func (g *Game) Build(ctx context.Context, request BuildRequest) (*BuildResponse, error) {
	if err := g.begin(""); err != nil {
		return nil, err
	}
	every := cmp.Or(request.CheckpointEvery, DefaultCheckpointEvery)
	built, err := g.session.Build(ctx, request.Position, request.At, request.Output, every)
	if err != nil {
		return nil, err
	}
	return &BuildResponse{request.Output, valueOf(built.Value), built.Positions, built.Bytes, built.Resumed, built}, nil
}
