package main

import (
	"fmt"
	"strconv"
	"strings"
)

// domineeringBoards has the rows and the columns of each. The value of each is a number.
var domineeringBoards = [][2]int{{5, 5}, {5, 6}}

// partizanValues times the canonical form of Domineering, beside CGSuite's core if that is given.
//
// The peer's command takes the rows and the columns. It prints the value, which must be Grundy's.
func partizanValues(b *bench) error {
	peer := b.peers["cgsuite"]
	for _, board := range domineeringBoards {
		rows, columns := strconv.Itoa(board[0]), strconv.Itoa(board[1])
		name := "Domineering " + rows + "x" + columns
		if !b.takes(name) {
			continue
		}
		commands := []command{b.command("value", "domineering("+rows+", "+columns+")", "--json")}
		if peer != "" {
			commands = append(commands, newCommand(peer, rows, columns))
		}
		best, err := b.best(commands...)
		if err != nil {
			return err
		}
		value := best[0].fields()["value"]
		fmt.Printf("%s = %-5v grundy %v", name, value, best[0])
		if peer != "" {
			if theirs := strings.TrimSpace(string(best[1].output)); theirs != value {
				return fmt.Errorf("%s: the peer's value is %s, and Grundy's %v", name, theirs, value)
			}
			fmt.Printf("   peer %v %6.1fx", best[1], best[1].seconds/best[0].seconds)
		}
		fmt.Println()
	}
	return nil
}
