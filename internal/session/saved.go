package session

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/store"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// saved is a strategy table that stands behind a game.
type saved struct {
	*store.Table
	codec shape.Codec
	stale bool // the game has been changed, so the table says nothing of it
}

func isTable(name string, head []byte) bool {
	return bytes.Contains(head[:min(len(head), 2*len(store.Magic))], []byte(store.Magic[1:13])) && head[0] >= 0x80 || filepath.Ext(name) == ".grundy"
}

func openTable(ctx context.Context, path string, options Options) (*Session, error) {
	table, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	return OpenTable(ctx, table, options)
}

// OpenTable loads the game of a table, and takes over closing that.
func OpenTable(ctx context.Context, table *store.Table, options Options) (*Session, error) {
	s := &Session{Name: table.Name, builtIn: table.BuiltIn, saved: &saved{Table: table, codec: shape.Codec{Shape: table.Shape}}}
	s.saved.stale = options.Search || len(options.Set)+len(options.Values) > 0 || options.Misere && !table.Misere
	options.Set, options.Misere = slices.Concat(table.Set, options.Set), options.Misere || table.Misere
	if _, err := s.load(ctx, []byte(table.Rules), options, nil); err != nil {
		table.Close()
		return nil, err
	}
	if s.Rules.StartChangesGlobals && !table.At {
		// A table of release 1 may hold the values of one setup, which it does not record.
		_, err := s.Position(ctx, nil, false)
		s.saved.stale = s.saved.stale || err != nil || s.Rules.Setup() != nil
	}
	return s, nil
}

// value looks a state up. The table may be nil.
func (t *saved) value(state rules.State) (value game.Value, found bool, err error) {
	if t == nil || t.stale || len(state) > 0 && state[0].Setup != nil {
		return value, false, nil
	}
	parts := make(game.State, len(state))
	for i, part := range state {
		parts[i] = t.codec.Append(nil, part.Rep)
	}
	if t.Wholes {
		return t.LookUp(solve.Whole(parts))
	}
	if len(parts) == 1 {
		return t.LookUp(parts[0])
	}
	nimSum := int64(0)
	for _, part := range parts {
		value, found, err = t.LookUp(part)
		if !found || value.Grundy == game.None {
			return value, false, err
		}
		nimSum ^= value.Grundy
	}
	return game.OfGrundy(nimSum), !t.Misere, nil
}

// Built is a table that has been written.
type Built struct {
	game.Value
	Positions, Bytes int64
	Resumed          bool
	Streamed         bool // it went to a pipe or a device
}

// Build solves all that can be reached from a position, and saves it. A long solve keeps a checkpoint beside the file, from which it resumes.
func (s *Session) Build(ctx context.Context, words []string, at bool, path string, every time.Duration) (built Built, err error) {
	p, err := s.Position(ctx, words, at)
	if err != nil {
		return built, err
	}
	if s.isGraph || s.Rules.Setup() != nil {
		return built, diag.Inputf("a graph file, or a game whose start changes globals, cannot be saved as a table").Fixf("use solve; or keep what start sets in the position")
	}
	err = s.handingOver(func() error {
		built, err = s.build(ctx, p, words, at, path, every)
		if errors.Is(err, rules.ErrTiersDiffer) {
			os.Remove(path + resumeSuffix) // it holds what the machine code found
		}
		return err
	})
	return built, err
}

// resumeSuffix makes the name of a build's checkpoint from that of its table.
const resumeSuffix = ".resume"

func (s *Session) build(ctx context.Context, p Position, words []string, at bool, path string, every time.Duration) (built Built, err error) {
	solver, err := s.prepare(ctx, []rules.State{p.State})
	if err != nil {
		return built, err
	}
	about := store.About{Name: filepath.Base(s.Name), BuiltIn: s.builtIn, Rules: textfile.Decode(s.Source), Set: s.typed, Misere: s.options.Misere, Position: words, At: at, Shape: s.game.Shape()}
	if s.builtIn == "octal" && len(s.typed) == 0 && s.Name != s.builtIn {
		about.Set = []string{"code='" + s.Name + "'"}
	}
	point := &checkpoint{path + resumeSuffix, identity(about), solver}
	// A stream, such as /dev/stdout, has no folder of its own to keep a checkpoint in.
	built.Streamed = atomicfile.IsStream(path)
	if !built.Streamed {
		built.Resumed, err = point.restore()
		if err != nil {
			return built, err
		}
		solver.Checkpoint = &solve.Checkpoint{Save: point.save, Every: every}
	}
	// The file is opened first, so that a path that cannot be written fails now, and not after hours.
	err = atomicfile.Write(path, func(w io.Writer) error {
		states := s.encode([]rules.State{p.State})
		stop := s.watchGrowth(ctx, states)
		values, err := solver.Solve(ctx, states)
		stop()
		if err != nil {
			return err
		}
		built.Value, about.Wholes = values[0], solver.Wholes()
		table := store.NewWriter(w, about, s.options.Limits.Threads)
		err = solver.Each(ctx, table.Add)
		if err == nil {
			built.Positions, built.Bytes, err = table.Finish()
		}
		return err
	})
	if err == nil && !built.Streamed {
		os.Remove(point.path)
	}
	return built, err
}

// checkpoint is a file of an identity, a solver's dump, and a checksum of that.
type checkpoint struct {
	path     string
	identity [sha256.Size]byte
	solver   *solve.Solver
}

// identity tells builds apart. Its first word changes whenever the form of a dump does.
func identity(about store.About) [sha256.Size]byte {
	text, _ := json.Marshal(about)
	return sha256.Sum256(append([]byte("dump-1 "), text...))
}

func (c *checkpoint) save() error {
	return atomicfile.Write(c.path, func(w io.Writer) error {
		sum := crc32.NewIEEE()
		w.Write(c.identity[:])
		err := c.solver.Dump(io.MultiWriter(w, sum))
		w.Write(sum.Sum(nil))
		return err
	})
}

func (c *checkpoint) restore() (bool, error) {
	file, err := os.Open(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, diag.Inputf("%s cannot be read: %v", c.path, errors.Unwrap(err))
	}
	defer file.Close()
	var identity [sha256.Size]byte
	size, _ := file.Seek(0, io.SeekEnd)
	sum, stored, dump := crc32.NewIEEE(), make([]byte, crc32.Size), io.NewSectionReader(file, sha256.Size, max(size-sha256.Size-crc32.Size, 0))
	file.ReadAt(identity[:], 0)
	file.ReadAt(stored, max(size-crc32.Size, 0))
	io.Copy(sum, dump)
	if identity != c.identity || !bytes.Equal(sum.Sum(nil), stored) {
		return false, diag.Inputf("%s is damaged, or is the checkpoint of another build", c.path).Fixf("delete it to start afresh, or give -o another name")
	}
	dump.Seek(0, io.SeekStart)
	return true, c.solver.Restore(dump)
}
