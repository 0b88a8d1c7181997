package solve

import (
	"context"
	"encoding/gob"
	"io"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/solve/sweep"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// dumped is one record of a dump, which is a gob stream of them. Each has one kind of thing, in this order:
//
//	Wholes, if sums are taken as wholes
//	Scores
//	any records of a Sweep
//	either the records of Layers, of which the first has the Root too
//	or Nodes, Solved, Entries and Ends, each in as many records as it needs
//
// In place of Layers, release 1 wrote Root and Listed, and then each Layer followed by its Extents.
//
// Resume files hold the names of the fields, so those must not change.
type dumped struct {
	Scores []*big.Int
	Sweep  *sweep.Saved
	Root   game.Position
	Layers *layers.Saved
	Listed bool
	Layer  *layers.SavedLayer
	Extent *layers.SavedExtent
	Solved []int64 // for each position of the table, its length, its words and its value
	Wholes bool    // the rest is of sums taken as wholes
	// The graph that is being listed. Nodes is as Solved is, with a node's cell for its value.
	Nodes         []int64
	Entries, Ends []uint64
}

// recordWords is about how long the list in one record may be.
const recordWords = 1 << 14

// recordWriter writes one record of a dump.
type recordWriter func(dumped) error

// Dump writes what has been solved, for Restore. Only a Checkpoint may call it during a solve.
func (s *Solver) Dump(w io.Writer) error {
	out := gob.NewEncoder(w)
	write := func(record dumped) error {
		if s.Checkpoint.isOverdue() {
			return context.DeadlineExceeded
		}
		return out.Encode(record)
	}
	if !s.Wholes() {
		return s.dump(write)
	}
	if err := write(dumped{Wholes: true}); err != nil {
		return err
	}
	return s.whole.Load().dump(write)
}

func (s *Solver) dump(write recordWriter) error {
	if err := write(dumped{Scores: s.codec.BigScores()}); err != nil {
		return err
	}
	if err := s.dumpSweep(write); err != nil {
		return err
	}
	if s.layered != nil {
		return s.dumpLayers(write)
	}
	if s.graph != nil {
		return s.dumpGraph(write)
	}
	return s.dumpSolved(write)
}

func (s *Solver) dumpLayers(write recordWriter) error {
	root := s.layered.Root()
	return s.layered.Save(func(saved *layers.Saved) error {
		record := dumped{Root: root, Layers: saved}
		root = nil
		return write(record)
	})
}

func (s *Solver) dumpGraph(write recordWriter) error {
	writeNodes := func(words []int64) error { return write(dumped{Nodes: words}) }
	if err := s.dumpCells(slices.Values(s.graph.nodes), writeNodes); err != nil {
		return err
	}
	if err := s.dumpSolved(write); err != nil {
		return err
	}
	for some := range slices.Chunk(s.graph.entries, recordWords) {
		if err := write(dumped{Entries: some}); err != nil {
			return err
		}
	}
	for some := range slices.Chunk(s.graph.ends, recordWords) {
		if err := write(dumped{Ends: some}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Solver) dumpSolved(write recordWriter) error {
	solved := func(yield func(uint64) bool) {
		for reference := range s.table.References() {
			if table.IsValue(s.table.Load(reference)) && !yield(reference) {
				return
			}
		}
	}
	return s.dumpCells(solved, func(words []int64) error { return write(dumped{Solved: words}) })
}

// dumpCells writes the length, the words and the cell of each of some positions, a record's worth at a time.
func (s *Solver) dumpCells(references iter.Seq[uint64], write func(words []int64) error) error {
	var words []int64
	var p game.Position
	for reference := range references {
		p = s.positionAt(p, reference)
		words = append(words, int64(len(p)))
		words = append(words, p...)
		words = append(words, int64(s.table.Load(reference)))
		if len(words) > recordWords {
			if err := write(words); err != nil {
				return err
			}
			words = words[:0]
		}
	}
	return write(words)
}

// Restore reads a dump of the same game into a new solver.
func (s *Solver) Restore(r io.Reader) error { return s.restore(gob.NewDecoder(r)) }

func (s *Solver) restore(in *gob.Decoder) error {
	s.working.RLock()
	defer s.working.RUnlock()
	for {
		var record dumped
		err := in.Decode(&record)
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if record.Wholes {
			return s.ensureWhole().restore(in)
		}
		if err := s.restoreRecord(&record); err != nil {
			return err
		}
	}
}

func (s *Solver) restoreRecord(record *dumped) (err error) {
	switch {
	case record.Sweep != nil:
		s.restoreSweep(record.Sweep)
	case record.Layers != nil:
		if s.layered == nil {
			s.layered = layers.NewJob(record.Root, s.layersConfig())
		}
		err = s.layered.Restore(record.Layers)
	case record.Root != nil || record.Listed:
		s.layered = layers.NewJob(record.Root, s.layersConfig())
		s.layered.RestoreRelease1(record.Listed)
	case record.Layer != nil:
		if s.layered == nil { // gob leaves out a Root of no words
			s.layered = layers.NewJob(game.Position{}, s.layersConfig())
			s.layered.RestoreRelease1(false)
		}
		s.layered.RestoreLayer(record.Layer)
	case record.Extent != nil:
		err = s.layered.RestoreExtent(record.Extent)
	case record.Nodes != nil:
		s.cyclic = true
		err = s.restoreCells(record.Nodes, s.ensureGraph())
	case record.Entries != nil:
		s.graph.entries, err = offheap.Append(s.budget, s.graph.entries, record.Entries...)
	case record.Ends != nil:
		s.graph.ends, err = offheap.Append(s.budget, s.graph.ends, record.Ends...)
	case record.Scores != nil:
		s.codec.RestoreBigScores(record.Scores)
	default:
		err = s.restoreCells(record.Solved, nil)
	}
	return err
}

// restoreCells puts what dumpCells wrote in the table. If it is given a graph, the positions become its next nodes.
func (s *Solver) restoreCells(words []int64, nodesOf *graph) (err error) {
	w := s.workers[0]
	for len(words) > 0 {
		// A position behind its length is just how a move of Varied width is written.
		move := words[:1+words[0]]
		cell := uint64(words[len(move)])
		words = words[len(move)+1:]
		if err := w.push(move, game.Varied); err != nil {
			return err
		}
		entry := w.stack[0]
		w.stack = w.stack[:0]
		if table.IsValue(entry) { // it has come already, as a node
			continue
		}
		*s.table.Cell(entry) = cell
		if table.IsValue(cell) {
			s.positions.Add(1)
		}
		if nodesOf != nil {
			nodesOf.nodes, err = offheap.Append(s.budget, nodesOf.nodes, entry)
			if err != nil {
				return err
			}
		}
	}
	return nil
}
