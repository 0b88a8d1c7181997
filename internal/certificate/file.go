// Package certificate holds proofs as data, and checks them against a game's rules.
//
// The checker (check.go) searches for nothing and trusts nothing in a proof. What
// it rests on is the packages symbolic, arith and automaton. docs/proofs.md has the argument.
package certificate

import (
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/grundy-dev/grundy/internal/atomicfile"
	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/symbolic"
	"github.com/grundy-dev/grundy/internal/textfile"
)

// Proof is the values of all positions in a region, and what follows from them.
type Proof struct {
	Scope  symbolic.Scope   `json:"scope"`
	System automaton.System `json:"digits"`
	// The region is the positions within the bounds that Region accepts. The automata read the cells that are not fixed.
	Cells  []symbolic.Bound `json:"cells"`
	Region *automaton.DFA   `json:"region"`
	// Rank has weights for each cell. Every move lowers the weighted sums, in lexicographic order.
	Rank [][]int64 `json:"rank"`
	Values
	Claims []Claim `json:"claims"`
}

// Values is either the lost and the drawn positions, or each position followed by its Grundy value.
type Values struct {
	Losing *automaton.DFA `json:"losing,omitempty"`
	Drawn  *automaton.DFA `json:"drawn,omitempty"`
	Grundy *automaton.DFA `json:"grundy,omitempty"`
}

// Claim is a formula, or an automaton that reads the scope's unknowns.
type Claim struct {
	Subject   string         `json:"of"` // losing, drawn or grundy
	Formula   string         `json:"formula,omitempty"`
	Automaton *automaton.DFA `json:"automaton,omitempty"`
}

// File is a saved certificate.
type File struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Set     []string `json:"set,omitempty"`
	Misere  bool     `json:"misere,omitempty"`
	Proofs  []*Proof `json:"proofs"`
}

const (
	format   = "grundy-certificate"
	version  = 1
	mostSize = 256 << 20
)

// Save writes the file whole or not at all.
func (f File) Save(path string) error {
	f.Format, f.Version = format, version
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(f)
	})
}

// Load reads a certificate, without checking its proofs.
func Load(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, diag.Inputf("%s cannot be read: %v", path, errors.Unwrap(err)).Fixf("give the file that --certificate wrote")
	}
	defer file.Close()
	return Read(path, file)
}

// Read is Load, from a stream.
func Read(name string, from io.Reader) (*File, error) {
	f := new(File)
	err := json.NewDecoder(textfile.NewReader(io.LimitReader(from, mostSize))).Decode(f)
	switch {
	case f.Format == format && f.Version > version:
		return nil, diag.Inputf("%s has version %d of the format, and this Grundy reads up to %d", name, f.Version, version).Fixf("use a newer Grundy")
	case err != nil || f.Format != format || f.Version < 1 || len(f.Proofs) == 0:
		return nil, diag.Inputf("%s is not a whole certificate", name).Fixf("write it again, with --certificate")
	}
	return f, nil
}
