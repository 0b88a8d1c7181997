package grundymod

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Squares and its kin check their arguments at once, so that a mistake is reported at its line.

// sharedParameters come last in the signature of every layout.
const sharedParameters = "players=, turn=, line=, note=, asks=, clicks="

func init() {
	playerClass.New = eval.Define("Player", "name, goal=, *, pieces=, joins=", newPlayer)
	Library.Types = append(Library.Types, &playerClass.Type)
	Library.Functions = append(Library.Functions,
		eval.Define(string(DrawsBoard), "function", DrawsBoard.put),
		defineLayout(Squares, "cells, *, columns=, rows=, drop=", readSquares),
		defineLayout(Hexagons, "cells, *, columns=, rows=", readGrid),
		defineLayout(Heaps, "sizes, *, names=, item=", readHeaps),
		defineLayout(Row, "items, *, names=", readRow),
		defineLayout(Pits, "mine, theirs, *, names=, stores=", readPits),
		defineLayout(Network, "edges, nodes=, *, ground=", readNetwork),
	)
}

// layoutReader fills a drawing from the arguments that only its layout has.
type layoutReader func(t *eval.Thread, d *Drawing, args []eval.Value)

func defineLayout(layout Layout, parameters string, read layoutReader) *eval.Builtin {
	shared := len(strings.Fields(sharedParameters))
	signature := parameters + ", " + sharedParameters
	return eval.Define(string(layout), signature, func(t *eval.Thread, args []eval.Value) eval.Value {
		args = slices.Clone(args) // reading a generator runs rules, which may reuse the memory of the arguments
		d := Drawing{Layout: layout, Turn: -1}
		read(t, &d, args)
		readShared(t, &d, args[len(args)-shared:])
		return DrawingClass.Make(d)
	})
}

func newPlayer(t *eval.Thread, args []eval.Value) eval.Value {
	name, goal, pieces, joins := args[0], args[1], args[2], args[3]
	player := Player{Name: textOf(t, name), Goal: textOf(t, goal), Joins: textOf(t, joins)}
	if !slices.Contains([]string{"", TopBottom, LeftRight}, player.Joins) {
		panic(eval.Refuse("a player cannot join %q", player.Joins).Fixf("give %q or %q", TopBottom, LeftRight))
	}
	player.Pieces = []string{player.Name}
	if pieces.Given() {
		player.Pieces = textsOf(t, pieces)
	}
	return playerClass.Make(player)
}

func readShared(t *eval.Thread, d *Drawing, args []eval.Value) {
	players, turn, line, note, asks, clicks := args[0], args[1], args[2], args[3], args[4], args[5]
	if players.Given() {
		d.Players = readPlayers(t, players)
	}
	if turn.Given() {
		d.Turn = smallNumber(turn, "turn", 1)
	}
	if line.IsInteger() {
		const longestLine = 100
		d.InARow = smallNumber(line, "line", longestLine)
	} else {
		d.Line = cellsOf(t, line)
	}
	d.Note = textOf(t, note)
	d.Asks = wordsOf(t, asks)
	if clicks.Given() {
		d.Clicks = map[string][]Cell{}
		for _, label := range t.Collect(clicks) {
			d.Clicks[textOf(t, label)] = cellsOf(t, t.GetItem(clicks, label))
		}
	}
}

func readPlayers(t *eval.Thread, given eval.Value) (players []Player) {
	for _, item := range t.Collect(given) {
		if player := playerClass.Of(item); player != nil {
			players = append(players, *player)
			continue
		}
		name := textOf(t, item)
		players = append(players, Player{Name: name, Pieces: []string{name}})
	}
	if len(players) != 2 {
		panic(eval.Refuse("a board has two players, and not %d", len(players)).
			Fixf(`give both, as in players=[Player("X", "make a line"), Player("O", "make a line")]`))
	}
	return players
}

func readGrid(t *eval.Thread, d *Drawing, args []eval.Value) {
	cells, columns, rows := args[0], args[1], args[2]
	if cells.Kind() == eval.KindStr {
		cells = t.Call(t.GetAttr(cells, "splitlines"))
	}
	for _, row := range t.Collect(cells) {
		d.Cells = append(d.Cells, textsOf(t, row))
	}
	d.Columns = textsOf(t, columns)
	d.Rows = textsOf(t, rows)
}

func readSquares(t *eval.Thread, d *Drawing, args []eval.Value) {
	readGrid(t, d, args)
	drop := args[3]
	d.Drop = drop.Given() && drop.Truth()
}

func readHeaps(t *eval.Thread, d *Drawing, args []eval.Value) {
	sizes, names, item := args[0], args[1], args[2]
	if sizes.IsInteger() {
		sizes = eval.Tuple(sizes)
	}
	d.Cells = [][]string{countsOf(t, sizes)}
	d.Item = textOf(t, item)
	readNames(t, d, names)
}

func readRow(t *eval.Thread, d *Drawing, args []eval.Value) {
	items, names := args[0], args[1]
	d.Cells = [][]string{textsOf(t, items)}
	readNames(t, d, names)
}

func readPits(t *eval.Thread, d *Drawing, args []eval.Value) {
	mine, theirs, names, stores := args[0], args[1], args[2], args[3]
	d.Cells = [][]string{countsOf(t, mine), countsOf(t, theirs)}
	d.Stores = stores.Or(eval.True).Truth()
	readNames(t, d, names)
}

// readNames takes one noun, or a name for each cell.
func readNames(t *eval.Thread, d *Drawing, names eval.Value) {
	if names.Kind() == eval.KindStr {
		d.Noun = names.Str()
		return
	}
	d.Names = textsOf(t, names)
}

func readNetwork(t *eval.Thread, d *Drawing, args []eval.Value) {
	edges, nodes, ground := args[0], args[1], args[2]
	for _, edge := range t.Collect(edges) {
		parts := textsOf(t, edge)
		if len(parts) != 2 && len(parts) != 3 {
			panic(eval.Refuse("%s is not an edge", t.Repr(edge)).Fixf("give (u, v), or (u, v, piece)"))
		}
		parts = append(parts, "")
		d.Edges = append(d.Edges, Edge{From: parts[0], To: parts[1], Piece: parts[2]})
	}
	if nodes.Given() {
		d.Nodes = []Node{}
		for _, name := range t.Collect(nodes) {
			node := Node{Name: textOf(t, name)}
			if nodes.Kind() == eval.KindDict {
				node.Piece = textOf(t, t.GetItem(nodes, name))
			}
			d.Nodes = append(d.Nodes, node)
		}
	}
	d.Ground = wordsOf(t, ground)
}

// textOf gives "" for None, and for an argument that was left out.
func textOf(t *eval.Thread, v eval.Value) string {
	if !v.Given() {
		return ""
	}
	return t.Str(v)
}

// textsOf gives the text of each item. Those of a string are its characters.
func textsOf(t *eval.Thread, items eval.Value) (texts []string) {
	if !items.Given() {
		return nil
	}
	for _, item := range t.Collect(items) {
		texts = append(texts, textOf(t, item))
	}
	return texts
}

// wordsOf is textsOf, but takes a string or a number as one item.
func wordsOf(t *eval.Thread, items eval.Value) []string {
	if items.Kind() == eval.KindStr || items.IsInteger() {
		return []string{textOf(t, items)}
	}
	return textsOf(t, items)
}

// cellsOf reads one cell, or several.
func cellsOf(t *eval.Thread, given eval.Value) (cells []Cell) {
	const mostIndex = 1 << 30
	items := []eval.Value{given}
	if !given.Given() {
		return nil
	}
	if given.Kind() != eval.KindStr && !given.IsInteger() {
		items = t.Collect(given)
	}
	for _, item := range items {
		if item.Kind() == eval.KindStr {
			cells = append(cells, Cell{Name: item.Str()})
		} else {
			cells = append(cells, Cell{Index: smallNumber(item, "the index of a cell", mostIndex)})
		}
	}
	return cells
}

// countsOf gives some numbers of stones or seeds, in digits.
func countsOf(t *eval.Thread, items eval.Value) (counts []string) {
	for _, item := range t.Collect(items) {
		if !item.IsInteger() || item.BigInt().Sign() < 0 {
			panic(eval.Refuse("a heap or a pit cannot hold %s", t.Repr(item)).
				Fixf("give whole numbers from 0 up, or draw the items as a Row"))
		}
		counts = append(counts, item.BigInt().String())
	}
	return counts
}

func smallNumber(v eval.Value, name string, most int64) int {
	if !v.IsInteger() || !v.BigInt().IsInt64() || v.BigInt().Sign() < 0 || v.BigInt().Int64() > most {
		panic(eval.Refuse("%s cannot be %s", name, eval.Describe(v)).Fixf("give a number from 0 to %d", most))
	}
	return int(v.BigInt().Int64())
}
