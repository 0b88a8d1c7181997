package certificate

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// File is a saved certificate. docs/formats.md describes its JSON.
type File struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Set     []string      `json:"set,omitempty"` // the settings with which the rules were loaded
	Misere  bool          `json:"misere,omitempty"`
	Proofs  []*Proof      `json:"proofs,omitempty"`
	Sums    []parts.Claim `json:"sums,omitempty"`
	Periods []*Period     `json:"periods,omitempty"`
}

const (
	format    = "grundy-certificate"
	version   = 2 // the newest
	mostBytes = 256 << 20
)

// Save writes the file whole or not at all. It fills in Format and Version.
func (f File) Save(path string) error {
	f.Format = format
	f.Version = f.oldestVersion()
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false) // so that the < and > of formulas stay readable
		return encoder.Encode(f)
	})
}

// oldestVersion gives the first that can hold all that is in the file, so that older releases read whatever they can.
func (f File) oldestVersion() int {
	hasInduction := slices.ContainsFunc(f.Proofs, func(p *Proof) bool { return p != nil && p.Induction != nil })
	if hasInduction || len(f.Sums) > 0 || len(f.Periods) > 0 {
		return 2
	}
	return 1
}

// Load reads a certificate, without checking its proofs.
func Load(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, diag.Inputf("%s cannot be read: %v", path, errors.Unwrap(err)).
			Fixf("give the file that %v wrote", diag.Option("certificate"))
	}
	defer file.Close()
	return Read(path, file)
}

// Read is Load, from a stream. The name is for messages.
func Read(name string, from io.Reader) (*File, error) {
	f := new(File)
	text := textfile.NewReader(io.LimitReader(from, mostBytes))
	err := json.NewDecoder(text).Decode(f)
	// The fields of a newer version may not decode, so the version is looked at before the error.
	if f.Format == format && f.Version > version {
		const tooNew = "%s has version %d of the format, and this Grundy reads up to %d"
		return nil, diag.Inputf(tooNew, name, f.Version, version).Fixf("use a newer Grundy")
	}
	if err != nil || f.Format != format || f.Version < 1 || len(f.Proofs)+len(f.Sums)+len(f.Periods) == 0 {
		return nil, diag.Inputf("%s is not a whole certificate", name).
			Fixf("write it again, with %v", diag.Option("certificate"))
	}
	return f, nil
}
