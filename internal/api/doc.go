// Package api is what every front can ask of Grundy: one typed request and one typed response for each operation.
// It knows nothing of flags or HTTP. The commands and the server build these requests, so they cannot disagree.
//
// A front first opens a Game, which settles the rules, their settings and the limits. It may then ask any number
// of things, one at a time, and what has been solved is kept between them:
//
//	g, err := api.Open(ctx, api.OpenRequest{Game: "nim"})
//	...
//	defer g.Close()
//	response, err := g.Solve(ctx, api.SolveRequest{Position: []string{"3", "4", "5"}})
//	...
//	err = api.NewEncoder(out).Encode(response)
//
// A response's fields are its JSON, which scripts rely on: fields may be added, but none may change. Those that are
// tagged `json:"-"` hold the session's own values, from which package render writes text. A list that may be long
// is a Stream, whose items are made as they are read. It must be read before the game is asked anything else.
//
// An error names the options that it speaks of as diag.Option values, which each front spells in its own way.
//
// # The files
//
//	open.go       OpenRequest and Game; settings.go checks the settings and misère play
//	solve.go, table.go, table_view.go, sample.go, pattern.go, check.go, verify.go, period.go, build.go, graph.go,
//	play.go, count.go and games.go
//	              an operation each, with its request and its response
//	quotient.go   the operation of that name, and the genus; smith.go has the values of games with cycles
//	value.go      the calculator, which opens its own games; partizan.go and partizan_table.go are solve and table for
//	              a game with left and right
//	draw.go       a position's board; play_board.go adds one to a match, with hints and values
//	graph_view.go a graph that is ready to be shown; programs.go has a whole solution in each language
//	spread.go     a solve by tasks; survey.go has the periods of many games by tasks, and task.go is one of those
//	moves.go      a position's legal moves, and positions that are given as the moves played
//	about.go      what a front must know of an open game; trace.go runs any code, to be compared with CPython
//	ranges.go     what the operations on many positions share
//	values.go     what responses share: positions, values and moves
//	errors.go     an error as a response, and in a front's own words
//	stream.go     lists that are not held in memory
//	encode.go     responses as lines of JSON
//
// # Adding an operation
//
// Give it a file with its request, its response and a method of Game, as build.go has. The method starts with
// Game.begin or Game.position, checks the request, leaves the work to package session, and fills in the response.
// Text for people goes in package render. Then add a command or a route: the maps of packages cli and web say how.
package api
