package pipe

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/canvas"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// output writes whole lines, for any goroutine.
type output struct {
	mu sync.Mutex
	to io.Writer
}

// send fails only if the value cannot be encoded. A write fails when the client has gone, and the input then ends too.
func (o *output) send(id int64, kind string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	fmt.Fprintf(o.to, "%d\t%s\t%s\n", id, kind, encoded)
	return nil
}

// failure is an error in its parts, from which the client makes an exception.
type failure struct {
	api.ErrorResponse
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
	Source  string   `json:"source"` // the line at fault
}

func (o *output) sendError(id int64, err error) {
	fault := api.Respell(err, keywordSpelling)
	o.send(id, "error", failure{api.ErrorOf(fault), fault.Message, fault.Notes, fault.Place.Source})
}

// keywordSpelling names an option as the keyword argument that it is in Python.
func keywordSpelling(option diag.Option) string {
	switch option {
	case "with", "emit", "main", "batch":
		return ""
	case "no-native":
		return "native=False"
	case "at", "quick", "search", "misere", "moves", "explain", "line", "genus", "counted":
		return string(option) + "=True"
	}
	return strings.ReplaceAll(string(option), "-", "_") + "="
}

// printer takes what the rules print.
type printer func(string)

func (p printer) Write(text []byte) (int, error) {
	p(string(text))
	return len(text), nil
}

// reply is the answer to a request: the response of package api, and how people see it.
type reply struct {
	Response any    `json:"response,omitzero"`
	Text     string `json:"text,omitzero"`
	SVG      string `json:"svg,omitzero"`
	PNG      []byte `json:"png,omitzero"`
}

// described gives a response with the text that a command would print for it.
func described(g *api.Game, response any, write func(render.Text)) reply {
	var text strings.Builder
	write(g.Text(&text))
	return reply{Response: response, Text: text.String()}
}

// drawing is the part of a request that asks for a picture.
type drawing struct {
	Draw string `json:"draw"` // "svg", "png", or "" for none
}

// addTo puts a picture in a reply, in the form that was asked for.
func (d drawing) addTo(r *reply, picture *canvas.Picture) (err error) {
	var file strings.Builder
	switch d.Draw {
	case "svg":
		err = picture.SVG(&file)
		r.SVG = file.String()
	case "png":
		err = picture.PNG(&file)
		r.PNG = []byte(file.String())
	}
	return err
}
