// Package atomicfile replaces a file whole, or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Write fills a file beside path, and then renames it. Where the system allows, that file
// has no name until it is whole. Elsewhere the next Write takes over what a kill leaves.
func Write(path string, fill func(io.Writer) error) error {
	partial := path + ".partial"
	file, name, err := create(partial)
	if err == nil {
		buffered := bufio.NewWriterSize(file, 1<<16)
		if err = fill(buffered); err == nil {
			err = errors.Join(buffered.Flush(), file.Sync())
		}
		if err == nil {
			err = name()
		}
		if err = errors.Join(err, file.Close()); err == nil {
			err = os.Rename(partial, path)
		}
		os.Remove(partial)
	}
	var cause *fs.PathError
	var link *os.LinkError
	if errors.As(err, &link) {
		err = &fs.PathError{Err: link.Err}
	}
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EFBIG) || errors.Is(err, syscall.EDQUOT):
		return diag.Limitf("%s cannot be written: the disk is full", path).Fixf("make room, or name a file elsewhere; any earlier file is still whole")
	case errors.As(err, &cause):
		return diag.Inputf("%s cannot be written: %v", path, cause.Err).Fixf("name a file in a folder that you can write to")
	}
	return err
}
