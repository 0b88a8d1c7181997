package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// draft is a new file beside its target. Its name is random, so it is no user's file and no other run's.
type draft struct {
	file    *os.File
	name    string
	unnamed bool // it gets that name only once it is whole, so that a kill leaves nothing
}

// drafts holds the names of those that are being written.
var drafts sync.Map

func newDraft(to target) (*draft, error) {
	folder, _ := filepath.Split(to.path)
	mode := fs.FileMode(0o666) // less the umask
	if to.info != nil {
		mode = to.info.Mode().Perm()
	}
	d := &draft{name: folder + ".grundy-" + rand.Text() + ".partial"}
	d.file = createUnnamed(folder+".", mode) // folder is empty, or ends in a separator
	d.unnamed = d.file != nil
	if !d.unnamed {
		file, err := os.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return nil, err
		}
		d.file = file
	}
	drafts.Store(d.name, nil)
	if to.info != nil {
		// Some file systems have no owners or modes, and refuse these. That is no reason to lose the file.
		copyOwner(d.file, to.info)
		d.file.Chmod(to.info.Mode())
	}
	return d, nil
}

// replace puts the draft in the place of a file.
func (d *draft) replace(path string) error {
	err := d.file.Sync()
	if err == nil && d.unnamed {
		err = giveName(d.file, d.name)
	}
	if err := errors.Join(err, d.file.Close()); err != nil {
		return err
	}
	return os.Rename(d.name, path)
}

// discard removes the draft, unless it has replaced its target.
func (d *draft) discard() {
	d.file.Close()
	os.Remove(d.name)
	drafts.Delete(d.name)
}

// Abandon removes the files that are half written. It is for a process that must end without waiting for them.
func Abandon() {
	for name := range drafts.Range {
		os.Remove(name.(string))
	}
}
