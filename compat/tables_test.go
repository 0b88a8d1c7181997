package compat

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy"
)

// Every position that play reaches has, in the table, the value that a search of the rules gives today.
func TestTablesAreWhole(t *testing.T) {
	power := func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil) }
	tables := []struct {
		name, rules string
		options     grundy.RuleOptions
		start       []any
	}{
		{name: "plain", rules: "marbles.py", start: []any{200}},
		{name: "settings", rules: "marbles.py", start: []any{60},
			options: grundy.RuleOptions{Set: map[string]any{"takes": []int{1, 3, 4}}, Misere: true}},
		{name: "whole_sums", rules: "pins.py", start: []any{9}, options: grundy.RuleOptions{Misere: true}},
		{name: "scoring", rules: "ends.py", start: []any{3, -9, 0, 1, power(20), 7, 2}},
		{name: "draws", rules: "loop.py", start: []any{30}},
		{name: "strings", rules: "letters.py", start: []any{"abracadabraé"}},
		{name: "sets", rules: "divisors.py", start: []any{8}},
		{name: "symmetric", rules: "queen.py", start: []any{12, 9}},
		{name: "mixed", rules: "mixed.py", start: []any{power(30)}},
	}
	for _, c := range tables {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(release1, "tables", c.name+".grundy")
			table, err := grundy.OpenTable(t.Context(), path, grundy.Limits{})
			if err != nil {
				t.Fatal(err)
			}
			defer table.Close()
			compareReachable(t, table, loadRules(t, c.rules, c.options), start(t, table, c.start...))
		})
	}
}

func compareReachable(t *testing.T, table, rules *grundy.Rules, first grundy.Position) {
	seen := map[string]bool{first.String(): true}
	for queue := []grundy.Position{first}; len(queue) > 0; queue = queue[1:] {
		position := queue[0]
		got := solve(t, table, position)
		want := solve(t, rules, parse(t, rules, position.String()))
		if describe(got.Value) != describe(want.Value) || len(got.Best) != len(want.Best) {
			t.Fatalf("at %v the table gives %s, and a search %s", position, describe(got.Value), describe(want.Value))
		}
		if got.Positions != 0 {
			t.Fatalf("%v is not in the table: %d positions were searched", position, got.Positions)
		}
		for _, choice := range got.Choices {
			if text := choice.To.String(); !seen[text] {
				seen[text] = true
				queue = append(queue, choice.To)
			}
		}
	}
	if len(seen) == 1 {
		t.Error("the first position has no moves")
	}
}

// wantRows holds the rows of the command table, none of which may have been searched, against their patterns.
func wantRows(t *testing.T, patterns []string, args ...string) {
	t.Helper()
	rows := strings.Split(strings.TrimSpace(output(t, append(args, "--json")...)), "\n")
	if len(rows) != len(patterns) {
		t.Fatalf("there are %d rows, want %d", len(rows), len(patterns))
	}
	for i, row := range rows {
		if err := matchJSON(row, `{"positions": "<absent>", `+patterns[i]+`}`); err != nil {
			t.Fatalf("%v, in %s", err, row)
		}
	}
}

// A table of a game that splits holds single heaps. These are the known values of Kayles and of Dawson's chess.
func TestTablesOfHeaps(t *testing.T) {
	const (
		kayles  = "01231432142641271432146741285472186741231"
		dawsons = "01120311033224052233011302110"
	)
	for name, values := range map[string]string{"sums": kayles, "code": dawsons} {
		var patterns []string
		for _, value := range values[1:] {
			patterns = append(patterns, fmt.Sprintf(`"grundy": %c`, value))
		}
		wantRows(t, patterns, "table", "tables/"+name+".grundy", fmt.Sprint("1..", len(patterns)))
	}
}

// The layered table is too large to walk through the library. So its game, tower.py, is solved here, and a sample of
// the positions that play reaches is looked up, with some from every floor.
func TestLayeredTable(t *testing.T) {
	const (
		rooms  = 1 << 14
		floors = 32
		stride = 211
	)
	values := map[int]int{}
	var grundyOf func(place int) int
	grundyOf = func(place int) int {
		value, known := values[place]
		if known {
			return value
		}
		floor, room := place/rooms, place%rooms
		isDeadEnd := floor == 0 || floor < 6 && slices.Contains([]int{3, 13, 22}, room%32)
		if !isDeadEnd {
			door := (floor-1)*rooms + 2*room%rooms
			options := []int{grundyOf(door), grundyOf(door + 1)}
			for slices.Contains(options, value) {
				value++
			}
		}
		values[place] = value
		return value
	}
	grundyOf(floors * rooms)

	var places, patterns []string
	for place := range floors*rooms + 1 {
		value, reached := values[place]
		if reached && place%rooms%stride == 0 {
			places = append(places, fmt.Sprint(place))
			patterns = append(patterns, fmt.Sprintf(`"position": [%d], "grundy": %d`, place, value))
		}
	}
	wantRows(t, patterns, "table", "tables/layered.grundy", "--at", "--over", "["+strings.Join(places, ",")+"]")
}
