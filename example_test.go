package grundy_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/grundy-dev/grundy"
)

// marbles is the game of taking 2, 3 or 5 marbles from a heap.
type marbles struct{}

func (marbles) Moves(n int) []grundy.Move[int] {
	var moves []grundy.Move[int]
	for _, take := range []int{2, 3, 5} {
		if take <= n {
			moves = append(moves, grundy.Move[int]{To: n - take, Label: fmt.Sprint("take ", take)})
		}
	}
	return moves
}

func Example() {
	solver, err := grundy.NewSolver(marbles{}, grundy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	answer, err := solver.Solve(context.Background(), 16)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, "in", answer.Remoteness, "moves:", answer.Best[0].Label)
	// Output: win in 5 moves: take 2
}

// ticTacToe's positions are nine squares, each X, O or a dot.
type ticTacToe struct{}

func (ticTacToe) Moves(board string) []grundy.Move[string] {
	mark := "X"
	if strings.Count(board, "X") > strings.Count(board, "O") {
		mark = "O"
	}
	var moves []grundy.Move[string]
	for i, square := range board {
		if square == '.' {
			moves = append(moves, grundy.Move[string]{To: board[:i] + mark + board[i+1:]})
		}
	}
	return moves
}

// lines holds the squares of each row, column and diagonal.
var lines = [][3]int{
	{0, 1, 2}, {3, 4, 5}, {6, 7, 8},
	{0, 3, 6}, {1, 4, 7}, {2, 5, 8},
	{0, 4, 8}, {2, 4, 6},
}

func (ticTacToe) Result(board string) (outcome grundy.Outcome, over bool) {
	for _, line := range lines {
		mark := board[line[0]]
		if mark != '.' && board[line[1]] == mark && board[line[2]] == mark {
			return grundy.Loss, true // the opponent has just made this line
		}
	}
	isFull := !strings.Contains(board, ".")
	return grundy.Draw, isFull
}

// A perfect opponent plays the first of the best moves.
func ExampleJudge() {
	solver, err := grundy.NewSolver(ticTacToe{}, grundy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	board := "XO......."
	for {
		answer, err := solver.Solve(context.Background(), board)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(board, answer.Outcome)
		if len(answer.Best) == 0 {
			break
		}
		board = answer.Best[0].To
	}
	// Output:
	// XO....... win
	// XO.X..... loss
	// XO.X..O.. win
	// XO.XX.O.. loss
	// XOOXX.O.. win
	// XOOXXXO.. loss
}

// kayles' positions are rows of pins, with a dot where one has fallen.
type kayles struct{}

func (kayles) Moves(row string) []grundy.Move[string] {
	var moves []grundy.Move[string]
	for _, pins := range []string{"|", "||"} {
		for i := range row {
			if strings.HasPrefix(row[i:], pins) {
				fallen := strings.Repeat(".", len(pins))
				moves = append(moves, grundy.Move[string]{To: row[:i] + fallen + row[i+len(pins):]})
			}
		}
	}
	return moves
}

func (kayles) Split(row string) []string {
	return strings.FieldsFunc(row, func(pin rune) bool { return pin == '.' })
}

func ExampleSplitter() {
	solver, err := grundy.NewSolver(kayles{}, grundy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	answer, err := solver.Solve(context.Background(), strings.Repeat("|", 27))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Grundy value", answer.Grundy, "from", answer.Positions, "positions")
	// Output: Grundy value 8 from 27 positions
}

func ExampleLoadRules() {
	ctx := context.Background()
	rules, err := grundy.LoadRules(ctx, "marbles.py", []byte(`
takes = (2, 3, 5)

def moves(n):
    return [n - k for k in takes if k <= n]
`), grundy.RuleOptions{Set: map[string]any{"takes": []int{1, 3, 4}}})
	if err != nil {
		log.Fatal(err)
	}
	defer rules.Close()

	start, err := rules.Start(ctx, 100_000)
	if err != nil {
		log.Fatal(err)
	}
	answer, err := rules.Solve(ctx, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, "by moving to", answer.Best[0].To)
	// Output: win by moving to 99997
}
