package board

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"io"
	"strings"
	"testing"
)

const hostileRow = `
from grundy import Row, draws_board
def moves(n): return []
@draws_board
def draw(n): return Row(["A", "<b>&"], players=["A", "B"], note="</svg>")`

func TestSVGKeepsTextAsText(t *testing.T) {
	drawn, _ := open(t, hostileRow, "0").draw()
	var svg bytes.Buffer
	if err := drawn.Picture("<title>").SVG(&svg); err != nil {
		t.Fatal(err)
	}
	var texts strings.Builder
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, isText := token.(xml.CharData); isText {
			texts.Write(bytes.TrimSpace(text))
		}
	}
	if want := "<title>A<b>&12</svg>"; texts.String() != want {
		t.Errorf("the texts are %q, want %q", texts.String(), want)
	}
}

func TestPNGHasAPieceInItsOwnersColour(t *testing.T) {
	drawn, _ := open(t, hostileRow, "0").draw()
	var file bytes.Buffer
	if err := drawn.Picture("").PNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	const besideLetter = 0.3
	at := inPixels(Point{drawn.Cells[0].X + besideLetter, drawn.Cells[0].Y})[0]
	if got := color.RGBAModel.Convert(picture.At(int(at[0]), int(at[1]))); got != sideColours[1] {
		t.Errorf("the disc is %v", got)
	}
}
