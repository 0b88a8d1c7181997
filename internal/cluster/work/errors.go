package work

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/grundy-dev/grundy/internal/diag"
)

const workOption = diag.Option("work")

// ErrFull is the cause of an error that says that the folder's disk is full.
var ErrFull = errors.New("the disk is full")

// Full gives the error of a full disk.
func (f *Folder) Full() error { return diskFull(f.typed) }

func diskFull(folder string) error {
	full := diag.Limitf("the disk of the work folder %s is full", folder).
		Fixf("make room, or move the folder to a larger disk; the same command then goes on from where it stopped")
	full.Cause = ErrFull
	return full
}

func (f *Folder) explain(err error) error { return explain(f.typed, err) }

// explain puts the system's errors in the user's terms. It leaves others alone.
func explain(folder string, err error) error {
	_, isExplained := errors.AsType[*diag.Error](err)
	_, isOfPath := errors.AsType[*fs.PathError](err)
	_, isOfRename := errors.AsType[*os.LinkError](err)
	switch {
	case isExplained || !isOfPath && !isOfRename:
		return err
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG):
		return diskFull(folder)
	}
	unusable := diag.Inputf("the work folder %s cannot be used: %v", folder, err).
		Fixf("give %v a folder that you can write to, and that every machine sees", workOption)
	unusable.Cause = err
	return unusable
}

// isGone reports whether an error says that a file is not there. NFS calls it stale if another machine has removed it.
func isGone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE)
}
