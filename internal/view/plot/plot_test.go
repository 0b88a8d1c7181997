package plot

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math/big"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/theory/heap"
	"github.com/grundy-dev/grundy/internal/view/canvas"
)

func axisFromZero(name string, count int) Axis {
	return Axis{Name: name, Low: new(big.Int), Count: count}
}

// textsOf writes a picture as SVG, and reads its texts back.
func textsOf(t *testing.T, p *canvas.Picture) []string {
	t.Helper()
	var out bytes.Buffer
	if err := p.SVG(&out); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(out.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	return svg.Texts
}

func TestScatterHasItsTitleAndItsPeriod(t *testing.T) {
	const title = "<b>take 1 & 2</b>"
	texts := textsOf(t, Draw(Data{
		Title:   title,
		Measure: "Grundy value",
		Axes:    []Axis{{Name: "heap", Low: big.NewInt(100), Count: 30}},
		Value:   func(i int) (int64, bool) { return int64(i % 3), true },
		Period:  &heap.Period{Preperiod: 4, Length: 3},
		Proved:  true,
	}))
	for _, want := range []string{title, "heap", "Grundy value", "period 3", "from 104,", "proved"} {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among the texts %q", want, texts)
		}
	}
}

func TestGridHasTheFirstAxisAcrossAndTheSecondUp(t *testing.T) {
	const cell = 40
	// The points are (0, 0), (0, 1), (1, 0) and (1, 1). The last has no value.
	outcomes := []int64{-1, 0, 1}
	picture := Draw(Data{
		Axes:     []Axis{axisFromZero("a", 2), axisFromZero("b", 2)},
		Outcomes: true,
		Value: func(i int) (int64, bool) {
			if i >= len(outcomes) {
				return 0, false
			}
			return outcomes[i], true
		},
	})
	var out bytes.Buffer
	if err := picture.PNG(&out); err != nil {
		t.Fatal(err)
	}
	pixels, err := png.Decode(&out)
	if err != nil {
		t.Fatal(err)
	}
	corners := []struct {
		name string
		x, y int
		want color.RGBA
	}{
		{"bottom left", 0, cell, canvas.Ink},
		{"top left", 0, 0, orange},
		{"bottom right", cell, cell, sky},
		{"top right", cell, 0, canvas.White},
	}
	for _, c := range corners {
		if got := pixels.At(leftMargin+c.x, topMargin+c.y); got != c.want {
			t.Errorf("the %s cell is %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTicksAreRoundNumbers(t *testing.T) {
	got := ticks(big.NewInt(-7), 20, 5)
	want := []tick{{2, "-5"}, {7, "0"}, {12, "5"}, {17, "10"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
