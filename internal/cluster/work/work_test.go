package work

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func identity(rules string) Identity {
	return Identity{Title: "the game " + rules, Facts: []Fact{{"kind", "test"}, {"rules", rules}}}
}

// claim opens and claims a folder. It passes on each driver that has abandoned that.
func claim(path, rules string, abandoned func(Holder)) (*Run, error) {
	folder, err := Open(path, identity(rules))
	if err != nil {
		return nil, err
	}
	return folder.Claim(context.Background(), Claim{Token: rand.Text(), Waiting: func(Holder) {}, Abandoned: abandoned})
}

func ignore(Holder) {}

func mustClaim(t *testing.T, path, rules string) *Run {
	t.Helper()
	run, err := claim(path, rules, ignore)
	must(t, err)
	t.Cleanup(run.End)
	return run
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectRefusal(t *testing.T, path, rules, text string) {
	t.Helper()
	_, err := claim(path, rules, ignore)
	if err == nil || !strings.Contains(err.Error(), text) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error with the folder's name and %q", err, text)
	}
}

func writePiece(r *Run, name string) error {
	return r.WritePiece(name, func(w io.Writer) error {
		_, err := io.WriteString(w, name)
		return err
	})
}

// moveToAnotherHost makes a run look like that of a driver elsewhere.
func moveToAnotherHost(t *testing.T, r *Run) {
	text, err := json.Marshal(Holder{Host: "elsewhere", Process: 7, Locked: true, Token: "theirs"})
	must(t, errors.Join(err, os.WriteFile(r.path(driverFile), text, 0o666)))
}

func TestAFolderOfOtherWorkIsRefused(t *testing.T) {
	path := t.TempDir()
	first := mustClaim(t, path, "a")
	must(t, writePiece(first, "piece"))
	must(t, first.SaveResult("round", 0, []byte("result")))
	first.End()
	expectRefusal(t, path, "b", "the game a, which differs in its rules")

	manifestPath := first.Folder.path(manifestFile)
	must(t, os.WriteFile(manifestPath, []byte(`{"format": 2, "facts": 0}`), 0o666))
	expectRefusal(t, path, "a", "has format 2")
	must(t, os.WriteFile(manifestPath, []byte(`{"form`), 0o666))
	expectRefusal(t, path, "a", "is damaged")

	// With no manifest, other work may begin. It must not see the files of the first.
	must(t, os.Remove(manifestPath))
	other := mustClaim(t, path, "b")
	_, pieceErr := other.OpenPiece("piece")
	if _, found, _ := other.Result("round", 0); found || !errors.Is(pieceErr, fs.ErrNotExist) {
		t.Errorf("other work found a result (%v), or a piece (%v)", found, pieceErr)
	}
}

func TestAUsersFilesStay(t *testing.T) {
	path := t.TempDir()
	own := []string{"work.json", "run-1", "results", "notes.txt"}
	for _, name := range own {
		must(t, os.WriteFile(filepath.Join(path, name), []byte(name), 0o666))
	}
	mustClaim(t, path, "a").End()
	must(t, mustClaim(t, path, "a").RemoveWork())
	for _, name := range own {
		if content, err := os.ReadFile(filepath.Join(path, name)); string(content) != name {
			t.Errorf("%s has %q: %v", name, content, err)
		}
	}

	path = t.TempDir()
	must(t, os.MkdirAll(filepath.Join(path, ownFolder, "thesis"), 0o777))
	expectRefusal(t, path, "a", "thesis, which is not Grundy's")
}

func TestOfDriversThatStartTogetherOneWins(t *testing.T) {
	for range 20 {
		synctest.Test(t, func(t *testing.T) {
			path := t.TempDir()
			var winners atomic.Int32
			var all sync.WaitGroup
			for range 4 {
				all.Go(func() {
					run, err := claim(path, "a", ignore)
					if err == nil {
						winners.Add(1)
						t.Cleanup(run.End)
						beatFor(run, time.Minute)
					} else if !strings.Contains(err.Error(), "is in use") {
						t.Error(err)
					}
				})
			}
			all.Wait()
			if winners.Load() != 1 {
				t.Errorf("%d drivers had the folder", winners.Load())
			}
		})
	}
}

func beatFor(r *Run, length time.Duration) {
	const often = 3 * BeatEvery // as a busy driver might
	for range length / often {
		r.Beat()
		time.Sleep(often)
	}
}

func TestADriverElsewhereHoldsTheFolderWhileItBeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := t.TempDir()
		first := mustClaim(t, path, "a")
		moveToAnotherHost(t, first)
		var beating sync.WaitGroup
		beating.Go(func() { beatFor(first, time.Minute) })
		expectRefusal(t, path, "a", "in use, by process 7 on elsewhere")
		beating.Wait()

		abandoned := ""
		second, err := claim(path, "a", func(h Holder) { abandoned = h.Token })
		must(t, err)
		defer second.End()
		// The first driver may only have been suspended.
		if abandoned != "theirs" || !first.IsOver() || writePiece(first, "late") == nil || second.HasPieces() {
			t.Errorf("the first driver was not put out: its token is %q", abandoned)
		}
	})
}

func TestEveryDamageToACheckedFileIsFound(t *testing.T) {
	run := mustClaim(t, t.TempDir(), "a")
	must(t, run.SaveResult("round", 0, []byte("result")))
	path := run.Folder.path(resultsFolder, resultName("round", 0))
	whole, err := os.ReadFile(path)
	must(t, err)
	if result, _, _ := run.Result("round", 0); string(result) != "result" {
		t.Fatalf("got %q", result)
	}
	must(t, os.WriteFile(run.Folder.path(resultsFolder, resultName("round", 1)), whole, 0o666))
	if _, found, _ := run.Result("round", 1); found {
		t.Error("one step's result passed for another's")
	}
	for i := range whole {
		changed := []byte(string(whole))
		changed[i] ^= 1
		for _, damaged := range [][]byte{changed, whole[:i]} {
			must(t, os.WriteFile(path, damaged, 0o666))
			if _, found, err := run.Result("round", 0); found || err != nil {
				t.Errorf("%q was found: %v", damaged, err)
			}
		}
	}
}

func TestAFailedWriteLeavesTheEarlierPieceAndNoDraft(t *testing.T) {
	run := mustClaim(t, t.TempDir(), "a")
	must(t, writePiece(run, "piece"))
	err := run.WritePiece("piece", func(io.Writer) error { return &fs.PathError{Op: "write", Err: syscall.ENOSPC} })
	content, _ := os.ReadFile(filepath.Join(run.Pieces(), "piece"))
	drafts, _ := list(run.path(draftsFolder))
	if !errors.Is(err, ErrFull) || string(content) != "piece" || len(drafts) > 0 {
		t.Errorf("got %v, with the piece %q and the drafts %v", err, content, drafts)
	}
}

func TestAUsersFilesAreNotTakenForRunsOrResults(t *testing.T) {
	for _, file := range []string{"results/trial-1", "run-1/data", "run-2/driver", "new-run-3/data", "pieces-a/data"} {
		path := t.TempDir()
		own := filepath.Join(path, ownFolder, file)
		must(t, os.MkdirAll(filepath.Dir(own), 0o777))
		must(t, os.WriteFile(own, []byte("mine"), 0o666))
		expectRefusal(t, path, "a", filepath.Dir(file)+", which is not Grundy's")
		if !exists(own) {
			t.Errorf("%s is gone", file)
		}
	}
}

func TestAFolderWhoseWorkWasRemovedTakesOtherWork(t *testing.T) {
	path := t.TempDir()
	first := mustClaim(t, path, "a")
	must(t, first.RemoveWork())
	first.End()
	mustClaim(t, path, "b")
}

func TestTheTasksOfACopiedRunAreLeftToItsDriver(t *testing.T) {
	path := t.TempDir()
	original := mustClaim(t, path, "a")
	hasAbandonedRun := func(path string) (has bool) {
		run, err := claim(path, "a", func(Holder) { has = true })
		must(t, err)
		run.End()
		return has
	}
	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(path)))
	if hasAbandonedRun(copied) {
		t.Error("the driver of a copy would cancel the tasks of the original")
	}
	original.lock.Close() // as when its driver is killed
	moved := filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(path, moved))
	if !hasAbandonedRun(moved) {
		t.Error("the tasks of a killed driver would be left, since its folder was moved")
	}
}

func TestAProcessWhoseBeatOnceFailedCanStillFallSilent(t *testing.T) {
	run := mustClaim(t, t.TempDir(), "a")
	for range 3 {
		must(t, run.Beat())
	}
	// The file server is away for one beat.
	must(t, os.Rename(run.path(beatsFolder), run.path("away")))
	if run.Beat() == nil {
		t.Fatal("the beat did not fail")
	}
	must(t, os.Rename(run.path("away"), run.path(beatsFolder)))

	pulse := run.NewPulse()
	silenceAtNextLook := func() int {
		must(t, pulse.Look())
		looks, _ := pulse.Silence(DriverName)
		return looks
	}
	silenceAtNextLook()
	must(t, run.Beat())
	for want := range 3 {
		if got := silenceAtNextLook(); got != want {
			t.Errorf("it has been silent for %d looks, want %d", got, want)
		}
	}
}
