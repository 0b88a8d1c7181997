package api

import (
	"context"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/session"
)

// GamesRequest asks about the built-in games.
type GamesRequest struct {
	Names  []string `json:"names"`  // none for all of them
	Source bool     `json:"source"` // give their rule files too
}

// GamesResponse describes some built-in games.
type GamesResponse struct {
	Games []BuiltInGame `json:"games"`
}

// BuiltInGame is what a game's docstring says, and the theory that solves it if there is one.
type BuiltInGame struct {
	Name     string `json:"name"`
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Example  string `json:"example"`
	Theory   string `json:"theory,omitzero"`
	Source   string `json:"source,omitzero"`
}

// Games describes built-in games. It is the one operation that needs no open game.
func Games(ctx context.Context, request GamesRequest) (*GamesResponse, error) {
	names := request.Names
	if len(names) == 0 {
		names = games.Names()
	}
	response := &GamesResponse{}
	for _, name := range names {
		described, err := describeGame(ctx, name, request.Source)
		if err != nil {
			return nil, err
		}
		response.Games = append(response.Games, described)
	}
	return response, nil
}

func describeGame(ctx context.Context, name string, withSource bool) (BuiltInGame, error) {
	opened, err := session.OpenBuiltIn(ctx, name, session.Options{})
	if err != nil {
		return BuiltInGame{}, err
	}
	if opened == nil {
		return BuiltInGame{}, session.UnknownGame(name)
	}
	defer opened.Close()
	about := opened.About()
	described := BuiltInGame{Name: opened.Name, Rules: about.Rules, Position: about.Position, Example: about.Example}
	if theory := opened.Theory(nil); theory != nil {
		described.Theory = theory.Name
	}
	if withSource {
		described.Source = string(opened.Source)
	}
	return described, nil
}
