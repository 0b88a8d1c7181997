package session

import (
	"context"
	"encoding/binary"
	"flag"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// timeAllowed is for one piece of work: little while fuzzing, and otherwise enough for a seed to get somewhere.
func timeAllowed() time.Duration {
	if flag.Lookup("test.fuzz").Value.String() != "" {
		return 30 * time.Millisecond
	}
	return time.Second
}

// checkWorkEnds is what every fuzz test here asks: whatever is typed or read, the work ends soon, with an answer or
// an error that says something.
func checkWorkEnds(t *testing.T, work func(context.Context, Options) error) {
	const hang = time.Minute
	ctx, cancel := context.WithTimeout(t.Context(), timeAllowed())
	defer cancel()
	began := time.Now()
	checkError(t, work(ctx, Options{Limits: game.Limits{Memory: 64 << 20, Threads: 1}}))
	if took := time.Since(began); took > hang {
		t.Errorf("the work went on for %v", took)
	}
}

// checkError refuses an error that says nothing, or that is a fault of Grundy's own.
func checkError(t *testing.T, err error) {
	t.Helper()
	if err != nil && (diag.From(err).Message == "" || strings.Contains(err.Error(), "runtime error")) {
		t.Errorf("the error is %q", err)
	}
}

// showAndSolve solves a position in both ways. Where both end, they agree.
func showAndSolve(ctx context.Context, t *testing.T, s *Session, words string) {
	p, err := s.Position(ctx, input.Fields(words), false)
	if err != nil {
		checkError(t, err)
		return
	}
	_, err = s.Show(ctx, p)
	checkError(t, err)
	quick, quickErr := s.Solve(ctx, p, Query{Quick: true})
	checkError(t, quickErr)
	full, fullErr := s.Solve(ctx, p, Query{Best: 2})
	checkError(t, fullErr)
	if quickErr == nil && fullErr == nil && quick.Outcome != full.Outcome {
		t.Errorf("%q is a %v by %s, and a %v by %s", words, quick.Outcome, quick.Method, full.Outcome, full.Method)
	}
}

// solveAndTabulate reads the words as a position, and then as ranges, in which lengths may follow a slash.
// It closes the session.
func solveAndTabulate(ctx context.Context, t *testing.T, s *Session, words string) error {
	defer s.Close()
	showAndSolve(ctx, t, s, words)
	words, lengths, _ := strings.Cut(words, "/")
	d, err := s.Domain(ctx, input.Ranges{Words: input.Fields(words), Lengths: strings.Fields(lengths)}, false)
	if err != nil {
		return err
	}
	return s.Table(ctx, d, func(*Row) error { return nil })
}

func FuzzPositionsAndRanges(f *testing.F) {
	// Words of every form, each for a game that is picked blindly.
	for i, words := range []string{
		"3 4 5", "10**18 + 1e3", "0..9 1..4", "2001-11-03", "[1, (2,)] 'a'", "1..3/1..2", "-7 007",
	} {
		f.Add(uint8(i*5), words)
	}
	// Words that suit their game.
	for name, words := range map[string]string{
		"nim": "3 4 5", "calendar": "2001-11-03", "kalah": "2 2", "cram": "3 3",
	} {
		f.Add(uint8(slices.Index(games.Names(), name)), words)
	}
	f.Fuzz(func(t *testing.T, which uint8, words string) {
		checkWorkEnds(t, func(ctx context.Context, options Options) error {
			names := games.Names()
			s, err := OpenBuiltIn(ctx, names[int(which)%len(names)], options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, t, s, words)
		})
	})
}

func FuzzRules(f *testing.F) {
	for name, words := range map[string]string{
		"nim": "2 3", "kayles": "4", "kalah": "2 3", "chomp": "2 3", "tictactoe": "", "palindrome": "1001",
	} {
		f.Add(string(games.Source(name)), words)
	}
	f.Fuzz(func(t *testing.T, source, words string) {
		checkWorkEnds(t, func(ctx context.Context, options Options) error {
			s, err := OpenSource(ctx, "f.py", []byte(source), options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, t, s, words)
		})
	})
}

func FuzzEdgeLists(f *testing.F) {
	f.Add([]byte("from,to\na,b\nb,\"c, d\",label\n"))
	f.Add([]byte("\xff\xfe1\x00 \x002\x00\r\x00\n\x00")) // UTF-16
	f.Add([]byte("3 2\n1 -> 2\n2\t3\n# note\n"))
	path := filepath.Join(f.TempDir(), "graph.edges")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		checkWorkEnds(t, func(ctx context.Context, options Options) error {
			s, err := Open(ctx, path, options)
			if err != nil {
				return err
			}
			return solveAndTabulate(ctx, t, s, "")
		})
	})
}

// FuzzCheckpoints also mends the checksum, so that what lies behind it is read.
func FuzzCheckpoints(f *testing.F) {
	path := filepath.Join(f.TempDir(), "saved")
	period := func(ctx context.Context, options Options) error {
		s, err := Open(ctx, "0.6", options)
		if err != nil {
			return err
		}
		_, err = s.Period(ctx, PeriodQuery{Max: 60, Checkpoint: path})
		return err
	}
	if err := period(f.Context(), Options{}); err != nil {
		f.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(saved, false)
	const bytesCut = 24 // the checksum, and some values before it
	f.Add(saved[:len(saved)-bytesCut], true)
	f.Fuzz(func(t *testing.T, data []byte, mend bool) {
		if mend {
			checksum := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
			data = binary.LittleEndian.AppendUint32(data, checksum)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		checkWorkEnds(t, period)
	})
}
