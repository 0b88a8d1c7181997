package session

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/store"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
)

// resumeSuffix makes the name of a build's checkpoint from that of its table.
const resumeSuffix = ".resume"

// dumpVersion goes into a build's identity. It changes whenever the form of a solver's dump does.
const dumpVersion = "dump-1"

// resumeFile is the checkpoint of a build:
//
//	identity   32 bytes   tells builds apart
//	dump       any        the solver's state
//	checksum   4 bytes    the CRC-32 of the dump
type resumeFile struct {
	path     string
	identity [sha256.Size]byte
	solver   *solve.Solver
}

func newResumeFile(tablePath string, about store.About, solver *solve.Solver) *resumeFile {
	return &resumeFile{path: tablePath + resumeSuffix, identity: buildIdentity(about), solver: solver}
}

func buildIdentity(about store.About) [sha256.Size]byte {
	text, _ := json.Marshal(about) // it holds only strings, numbers and flags
	return sha256.Sum256(append([]byte(dumpVersion+" "), text...))
}

// resumeIdentity gives the identity in the checkpoint of a table, if there is one.
func resumeIdentity(tablePath string) (identity [sha256.Size]byte, exists bool) {
	file, err := os.Open(tablePath + resumeSuffix)
	if err != nil {
		return identity, false
	}
	defer file.Close()
	_, err = io.ReadFull(file, identity[:])
	return identity, err == nil
}

func (r *resumeFile) save() error {
	return atomicfile.Write(r.path, func(w io.Writer) error {
		if _, err := w.Write(r.identity[:]); err != nil {
			return err
		}
		checksum := crc32.NewIEEE()
		if err := r.solver.Dump(io.MultiWriter(w, checksum)); err != nil {
			return err
		}
		_, err := w.Write(checksum.Sum(nil))
		return err
	})
}

// restore hands the file to the solver, and reports whether there was one.
func (r *resumeFile) restore() (found bool, err error) {
	file, err := os.Open(r.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, diag.Inputf("%s cannot be read: %v", r.path, errors.Unwrap(err))
	}
	defer file.Close()
	dump := r.checkedDump(file)
	if dump == nil {
		return false, diag.Inputf("%s is damaged, or is the checkpoint of another build", r.path).
			Fixf("delete it to start afresh, or give -o another name")
	}
	return true, r.solver.Restore(dump)
}

// checkedDump gives the dump, if the file is whole and is of this build, and otherwise nil.
// The dump is read twice, so that the solver never sees a damaged one.
func (r *resumeFile) checkedDump(file *os.File) io.Reader {
	size, err := file.Seek(0, io.SeekEnd)
	dumpSize := size - sha256.Size - crc32.Size
	if err != nil || dumpSize < 0 {
		return nil
	}
	var identity [sha256.Size]byte
	var stored [crc32.Size]byte
	checksum := crc32.NewIEEE()
	_, identityErr := file.ReadAt(identity[:], 0)
	_, dumpErr := io.Copy(checksum, io.NewSectionReader(file, sha256.Size, dumpSize))
	_, storedErr := file.ReadAt(stored[:], size-crc32.Size)
	if errors.Join(identityErr, dumpErr, storedErr) != nil {
		return nil
	}
	if identity != r.identity || !bytes.Equal(checksum.Sum(nil), stored[:]) {
		return nil
	}
	return io.NewSectionReader(file, sha256.Size, dumpSize)
}
