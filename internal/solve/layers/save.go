package layers

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Saved is one record of a job's checkpoint: first its plan, and then the bytes of its pieces, in order.
// Resume files hold the names of the fields, so those must not change.
type Saved struct {
	Plan  []byte
	Name  string // of a piece
	Bytes []byte // the next of that piece
}

// Save hands over the job's records in order, until one is refused. A record holds only during the call.
// It saves the keys and the values. The moves are larger, and can be made again from those.
func (j *Job) Save(save func(*Saved) error) error {
	if j.plan == nil {
		return errors.New("the job has not begun")
	}
	text, _ := json.Marshal(j.plan) // it holds nothing that JSON cannot
	err := save(&Saved{Plan: text})
	j.plan.eachPiece(func(piece *ref, kind string) bool {
		if err == nil && isSaved(kind) {
			err = j.savePiece(piece, save)
		}
		return false
	})
	return err
}

func isSaved(kind string) bool { return kind == keysPiece || kind == valuesPiece }

func (j *Job) savePiece(piece *ref, save func(*Saved) error) error {
	const recordBytes = 128 << 10
	r := &j.reader.reader
	return r.read(j.store, piece, func() error {
		for at := int64(0); at < piece.Size; at += recordBytes {
			if err := r.readAt(&r.bytes, int(min(piece.Size-at, recordBytes)), at); err != nil {
				return err
			}
			if err := save(&Saved{Name: piece.Name, Bytes: r.bytes}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Restore gives the next record to a new job, which has no cluster. A plan of another version is passed over.
func (j *Job) Restore(saved *Saved) error {
	if saved.Plan != nil {
		j.plan = parsePlan(saved.Plan)
	}
	if j.plan == nil {
		return nil
	}
	if saved.Plan == nil {
		return j.spill.extend(saved.Name, saved.Bytes)
	}
	j.plan.eachPiece(func(_ *ref, kind string) bool { return !isSaved(kind) })
	j.config.Status.positions.Store(j.plan.positions())
	return nil
}

// parsePlan gives nil unless the text is a plan of this version.
func parsePlan(text []byte) *plan {
	var p plan
	if json.Unmarshal(text, &p) != nil || p.Version != PlanVersion {
		return nil
	}
	return &p
}

// planName is that of the piece in which a job with a cluster keeps its plan: the JSON, and then its checksum.
const planName = "plan"

func planSum(text []byte) []byte {
	sum := crc32.New(castagnoli)
	sum.Write(text)
	return sum.Sum(nil)
}

func (j *Job) savePlan() error {
	text, _ := json.Marshal(j.plan) // it holds nothing that JSON cannot
	return j.store.Write(planName, func(w io.Writer) error {
		_, err := w.Write(append(text, planSum(text)...))
		return err
	})
}

// loadPlan leaves the plan nil if the store has none that is sound.
func (j *Job) loadPlan() error {
	piece, err := j.store.Open(planName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer piece.Close()
	bytes, err := io.ReadAll(io.NewSectionReader(piece, 0, math.MaxInt64))
	if err != nil {
		return err
	}
	end := max(len(bytes)-crc32.Size, 0)
	if !slices.Equal(bytes[end:], planSum(bytes[:end])) {
		return nil
	}
	stored := parsePlan(bytes[:end])
	if stored == nil {
		return errOtherVersion
	}
	if !slices.Equal(stored.Root, j.root) {
		return diag.Inputf("the work folder holds the solve of another position").
			Fixf("give %v another folder", diag.Option("work"))
	}
	j.plan = stored
	return j.removeGarbage() // the job may have been stopped before it did
}
