package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/session"
)

// Spread asks for work to be done by tasks that share a folder. A task is this program run again, so only the command
// line can ask for it.
type Spread struct {
	Work string // the path of the folder; "" if the work is not spread
	launch.Options
}

// Spread has tasks solve the position that some words give, when Solve or Build is asked for that.
// It does nothing if no folder is named.
func (g *Game) Spread(ctx context.Context, words []string, at bool, spread Spread) error {
	if spread.Work == "" {
		return nil
	}
	spreading := session.Spreading{Folder: spread.Work, Options: spread.Options, Note: g.front.Note}
	return g.session.Spread(ctx, words, at, spreading)
}
