package cli

import (
	"path/filepath"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/view/canvas"
)

// plotFile is the value of --plot, and of draw's --output.
type plotFile string

func (p *plotFile) Type() string   { return "FILE" }
func (p *plotFile) String() string { return string(*p) }

func (p *plotFile) Set(path string) error {
	if ending := strings.ToLower(filepath.Ext(path)); ending != ".png" && ending != ".svg" {
		return diag.Inputf("name a .png or a .svg file")
	}
	*p = plotFile(path)
	return nil
}

// save writes a picture in the form that the file's name asks for.
func (p *plotFile) save(picture *canvas.Picture) error {
	if strings.EqualFold(filepath.Ext(string(*p)), ".svg") {
		return atomicfile.Write(string(*p), picture.SVG)
	}
	return atomicfile.Write(string(*p), picture.PNG)
}
