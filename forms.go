package grundy

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// Form is the canonical form of a game in normal play, and what follows from it.
type Form struct {
	Text     string // in CGSuite's plain notation, such as 3/4, ^^* or {3||2|1}
	Abridged bool   // the form is too large for Text to hold it whole
	Class    string // who wins: "L", "R", "N" for the next player, or "P" for the previous one

	LeftStop, RightStop, Mean, Temperature *big.Rat
	// LeftWall and RightWall are those of the thermograph, from the temperature -1 up.
	LeftWall, RightWall []Corner
	AtomicWeight        string // "" unless the game is all-small
}

// Corner is a point at which a wall of a thermograph bends.
type Corner struct{ Temperature, Value *big.Rat }

// FormOptions say which games an expression may call, beside the built-in ones.
type FormOptions struct {
	// Games has the text of a rule file for each name, so that "toads" gives a meaning to toads("T..F").
	Games  map[string]string
	Limits Limits
}

func (o FormOptions) calculate(ctx context.Context, expression, other string) (*api.ValueResponse, error) {
	opened := map[string]api.OpenRequest{}
	for name, source := range o.Games {
		opened[name] = api.OpenRequest{Rules: source, NoFiles: true}
	}
	request := api.ValueRequest{Expression: expression, Compare: other, Opened: opened, Limits: game.Limits(o.Limits)}
	response, err := api.Calculate(ctx, request)
	return response, publicError(err)
}

// Evaluate gives the value of an expression, as the command grundy value does. That has values, such as 3/4, *2 and
// {2|-1}, and positions of any games, such as domineering(3, 3), with +, - and brackets.
func Evaluate(ctx context.Context, expression string, options FormOptions) (Form, error) {
	v, err := options.calculate(ctx, expression, "")
	if err != nil {
		return Form{}, err
	}
	return Form{
		Text:         v.Form,
		Abridged:     v.Abridged,
		Class:        v.Class,
		LeftStop:     publicNumber(v.Stops[0]),
		RightStop:    publicNumber(v.Stops[1]),
		Mean:         publicNumber(v.Mean),
		Temperature:  publicNumber(v.Temperature),
		LeftWall:     publicWall(v.Thermograph.Left),
		RightWall:    publicWall(v.Thermograph.Right),
		AtomicWeight: v.AtomicWeight,
	}, nil
}

// Compare says how the value of one expression stands to that of another: "<", "=", ">", or "||" if they are confused.
func Compare(ctx context.Context, expression, other string, options FormOptions) (string, error) {
	// The brackets make an empty expression an error, where the request would take it for no comparison.
	v, err := options.calculate(ctx, expression, cmp.Or(other, "()"))
	if err != nil {
		return "", err
	}
	return v.Compare, nil
}

func publicNumber(n partizan.Number) *big.Rat {
	fraction, _ := new(big.Rat).SetString(fmt.Sprint(n)) // a number is written as one, such as -3/4
	return fraction
}

func publicWall(corners [][2]partizan.Number) (wall []Corner) {
	for _, corner := range corners {
		wall = append(wall, Corner{publicNumber(corner[0]), publicNumber(corner[1])})
	}
	return wall
}
