package session

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
)

// The built-in Cram and Domineering hold a board as its rows, its columns and a bit mask, which theory/builtin/cram.go
// draws. Scripts rely on that. People type and see a picture instead, such as '..#|...', in which # is a hole.
//
// Domineering has two rule files. The one with moves has a fourth argument, which says whether the upright player is to
// move. The other, its twin, has left and right, and gives the values.

const (
	boardArguments   = 3
	longestBoardSide = 26
	flatToMove       = "flat" // the word after a picture that gives the flat player the move
)

func (s *Session) playsDominoes() bool { return s.builtIn == "cram" || s.builtIn == "domineering" }

// PartizanTwin opens the built-in game's rules with left and right, if these have moves. Otherwise it gives nil.
// The twin shares the session's values, and is closed with it.
func (s *Session) PartizanTwin(ctx context.Context) (*Session, error) {
	source := games.PartizanSource(s.builtIn)
	if twin := s.twin.Load(); twin != nil || source == nil || s.Rules.Traits.Partizan {
		return twin, nil
	}
	options := Options{Misere: s.options.Misere, Limits: s.Limits(), Evaluate: s.options.Evaluate, Forms: s.Forms()}
	twin, err := (&Session{Name: s.Name, builtIn: s.builtIn}).load(ctx, source, options, nil)
	s.twin.Store(twin)
	return twin, err
}

// mostSquaresUnasked is the largest board whose value comes with its outcome. That of 6 by 6 takes minutes.
const mostSquaresUnasked = 30

// InTwin gives the same board as a position of the session's twin, which must be open. It fails for a large one.
func (s *Session) InTwin(ctx context.Context, p Position) (Position, error) {
	board := p.State[0].Args.Items()[:boardArguments]
	if picture, _ := pictureOf(board); strings.Count(picture, ".") > mostSquaresUnasked {
		return Position{}, diag.Limitf("the board has over %d free squares; ask grundy value for it", mostSquaresUnasked)
	}
	return s.twin.Load().PositionOf(ctx, [][]eval.Value{board}, true)
}

// isPicture reports whether a word is meant as some rows of one, perhaps in quotes. A range, such as ..5, has digits.
func isPicture(word string) bool {
	startsAsOne := strings.IndexAny(strings.TrimLeft(word, `'"`), ".#") == 0
	hasRows := strings.Contains(word, "|") && strings.ContainsAny(word, ".#")
	return (startsAsOne || hasRows) && !strings.ContainsFunc(word, unicode.IsDigit)
}

// refuseSumWithoutTurn fails for a sum that only the game's twin can add.
func (s *Session) refuseSumWithoutTurn(words []string) error {
	if s.Rules.Traits.Partizan || games.PartizanSource(s.builtIn) == nil || !slices.Contains(words, "+") {
		return nil
	}
	return diag.Inputf("for a sum of boards, this needs to know who moves first").
		Fixf("add %v left for the upright player, or %v right", rules.TurnOption, rules.TurnOption)
}

// hasPicture reports whether some typed words are for readPictures.
func (s *Session) hasPicture(words []string) bool {
	return s.playsDominoes() && slices.ContainsFunc(words, isPicture)
}

// readPictures reads the terms of a sum, of which some are pictures.
func (s *Session) readPictures(ctx context.Context, terms [][]string, at bool) (sum Position, err error) {
	if len(terms) > 1 {
		if err := s.Rules.CanSum(); err != nil {
			return sum, err
		}
	}
	for _, words := range terms {
		var term Position
		if s.hasPicture(words) {
			term, err = s.readPicture(ctx, words)
		} else {
			term, _, err = s.readWords(ctx, words, at)
		}
		if err != nil {
			return sum, err
		}
		sum.State = append(sum.State, term.State...)
	}
	return sum, nil
}

func (s *Session) readPicture(ctx context.Context, words []string) (Position, error) {
	_, parameters := s.Rules.Entry(true)
	saysWhoMoves := len(parameters) > boardArguments
	upright := words[len(words)-1] != flatToMove
	if !upright && !saysWhoMoves {
		return Position{}, diag.Inputf("a board does not say who is to move here").Fixf("drop the word %s", flatToMove)
	}
	if !upright {
		words = words[:len(words)-1]
	}
	isBreak := func(r rune) bool { return strings.ContainsRune("|/ \n\r'\"", r) }
	board, err := boardOf(strings.FieldsFunc(strings.Join(words, " "), isBreak))
	if err != nil {
		return Position{}, err
	}
	if saysWhoMoves {
		board = append(board, eval.Bool(upright))
	}
	return s.PositionOf(ctx, [][]eval.Value{board}, true)
}

// boardOf gives the arguments for the rows of a picture, of which there is at least one.
func boardOf(rows []string) ([]eval.Value, error) {
	columns := len(rows[0])
	if max(len(rows), columns) > longestBoardSide {
		return nil, diag.Inputf("the board has 1 to %d rows and columns", longestBoardSide)
	}
	free := new(big.Int)
	for r, row := range rows {
		if other := strings.Trim(row, ".#"); other != "" {
			return nil, diag.Inputf("row %d of the picture has %q, which is neither . nor #", r+1, []rune(other)[0])
		}
		if len(row) != columns {
			squares := diag.Count(int64(len(row)), "square")
			return nil, diag.Inputf("row %d of the picture has %s, and the first has %d", r+1, squares, columns)
		}
		for c, square := range row {
			if square == '.' {
				free.SetBit(free, r*(columns+1)+c, 1)
			}
		}
	}
	return []eval.Value{eval.Int(int64(len(rows))), eval.Int(int64(columns)), eval.BigInt(free)}, nil
}

// Shown writes a state for people, as it can be typed back.
func (s *Session) Shown(state rules.State) string {
	if !s.playsDominoes() || len(state) == 0 {
		return s.Rules.Text(state)
	}
	var pictures []string
	for _, part := range wholeBoards(state) {
		picture, isBoard := pictureOf(part.Args.Items())
		if !isBoard {
			return s.Rules.Text(state)
		}
		pictures = append(pictures, picture)
	}
	return strings.Join(pictures, " + ")
}

// wholeBoards puts the regions of each board together again.
func wholeBoards(state rules.State) (boards rules.State) {
	for _, part := range state {
		if last := len(boards) - 1; last >= 0 {
			whole := builtin.JoinRegions([]builtin.Position{boards[last].Args.Items(), part.Args.Items()})
			if whole != nil {
				boards[last].Args = eval.Tuple(whole...)
				continue
			}
		}
		boards = append(boards, part)
	}
	return boards
}

// pictureOf undoes readPicture. It reports false for arguments that no picture gives.
func pictureOf(args []eval.Value) (picture string, isBoard bool) {
	isSide := func(v eval.Value) bool {
		return v.Kind() == eval.KindInt && 1 <= v.Int() && v.Int() <= longestBoardSide
	}
	if len(args) < boardArguments || !isSide(args[0]) || !isSide(args[1]) || !args[2].IsInteger() {
		return "", false
	}
	rows, columns, free := make([]string, args[0].Int()), int(args[1].Int()), args[2].BigInt()
	for r := range rows {
		for c := range columns {
			rows[r] += string("#."[free.Bit(r*(columns+1)+c)])
		}
	}
	picture = "'" + strings.Join(rows, "|") + "'"
	if len(args) > boardArguments && !args[boardArguments].Truth() {
		picture += " " + flatToMove
	}
	board, _ := boardOf(rows)
	return picture, board[2].BigInt().Cmp(free) == 0
}
