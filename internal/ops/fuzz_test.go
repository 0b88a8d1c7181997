package ops

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
)

// Whatever is typed or read, the work ends soon, with an answer or an error that says something.
func ends(t *testing.T, work func(context.Context, Options) error) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if err := work(ctx, Options{Limits: game.Limits{Memory: 64 << 20, Threads: 1}}); err != nil && (diag.From(err).Message == "" || strings.Contains(err.Error(), "runtime error")) {
		t.Errorf("the error is %q", err)
	}
}

func solveAndTabulate(ctx context.Context, s *Session, words string) error {
	defer s.Close()
	if p, err := s.Position(ctx, input.Fields(words), false); err == nil {
		s.Show(ctx, p)
		s.Solve(ctx, p, Query{Best: 2, Quick: len(words)%2 == 0})
	}
	words, lengths, _ := strings.Cut(words, "/")
	d, err := s.Domain(ctx, input.Ranges{Words: input.Fields(words), Lengths: strings.Fields(lengths)}, false)
	if err != nil {
		return err
	}
	return s.Table(ctx, d, func(*Row) error { return nil })
}

func FuzzPositionsAndRanges(f *testing.F) {
	for i, words := range []string{"3 4 5", "10**18 + 1e3", "0..9 1..4", "2001-11-03", "[1, (2,)] 'a'", "1..3/1..2", "-7 007"} {
		f.Add(uint8(i*5), words)
	}
	f.Fuzz(func(t *testing.T, which uint8, words string) {
		ends(t, func(ctx context.Context, options Options) error {
			s, err := OpenBuiltIn(ctx, games.Names()[int(which)%len(games.Names())], options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, s, words)
		})
	})
}

func FuzzRules(f *testing.F) {
	for _, name := range []string{"nim", "kayles", "kalah", "chomp", "tictactoe", "palindrome"} {
		f.Add(string(games.Source(name)))
	}
	f.Fuzz(func(t *testing.T, source string) {
		ends(t, func(ctx context.Context, options Options) error {
			s, err := OpenSource(ctx, "f.py", []byte(source), options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, s, []string{"2 3", "4", ""}[len(source)%3])
		})
	})
}

func FuzzEdgeLists(f *testing.F) {
	f.Add([]byte("from,to\na,b\nb,\"c, d\",label\n"))
	f.Add([]byte("\xff\xfe1\x00 \x002\x00\r\x00\n\x00"))
	f.Add([]byte("3 2\n1 -> 2\n2\t3\n# note\n"))
	path := filepath.Join(f.TempDir(), "graph.edges")
	f.Fuzz(func(t *testing.T, data []byte) {
		os.WriteFile(path, data, 0o600)
		ends(t, func(ctx context.Context, options Options) error {
			s, err := Open(ctx, path, options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, s, "")
		})
	})
}

// FuzzCheckpoints also mends the checksum, so that what lies behind it is read.
func FuzzCheckpoints(f *testing.F) {
	path := filepath.Join(f.TempDir(), "saved")
	period := func(ctx context.Context, options Options) error {
		s, err := Open(ctx, "0.6", options)
		if err == nil {
			_, err = s.Period(ctx, PeriodQuery{Max: 60, Checkpoint: path})
		}
		return err
	}
	period(f.Context(), Options{})
	saved, _ := os.ReadFile(path)
	f.Add(saved, false)
	f.Add(saved[:len(saved)-24], true)
	f.Fuzz(func(t *testing.T, data []byte, mend bool) {
		if mend {
			data = binary.LittleEndian.AppendUint32(data, crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
		}
		os.WriteFile(path, data, 0o600)
		ends(t, period)
	})
}
