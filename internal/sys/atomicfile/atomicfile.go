// Package atomicfile replaces a file whole, or not at all.
//
// target.go finds what a path names, and draft.go holds the new content until it is whole.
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

const bufferBytes = 64 << 10

// Write replaces the file that path leads to, and keeps its mode and the symbolic links on the way.
// What is not a plain file, such as a FIFO or /dev/stdout, cannot be replaced, and is written through.
func Write(path string, fill func(io.Writer) error) error {
	return explain(path, write(path, fill))
}

// IsStream reports whether Write would write through a path, and not replace a file.
func IsStream(path string) bool {
	to, err := locate(path)
	return err == nil && to.isStream()
}

func write(path string, fill func(io.Writer) error) error {
	to, err := locate(path)
	if err != nil {
		return err
	}
	if to.isStream() {
		return writeThrough(to, fill)
	}
	d, err := newDraft(to)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := fillBuffered(d.file, fill); err != nil {
		return err
	}
	return d.replace(to.path)
}

func writeThrough(to target, fill func(io.Writer) error) error {
	if standard := to.standardStream(); standard != nil {
		return fillBuffered(standard, fill)
	}
	file, err := os.OpenFile(to.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(fillBuffered(file, fill), file.Close())
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, bufferBytes)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// explain puts the system's errors in the user's terms. It leaves others alone.
func explain(path string, err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EFBIG) || errors.Is(err, syscall.EDQUOT) {
		return diag.Limitf("%s cannot be written: the disk is full", path).
			Fixf("make room, or name a file elsewhere; any earlier file is still whole")
	}
	var cause error
	if failed, is := errors.AsType[*fs.PathError](err); is {
		cause = failed.Err
	} else if failed, is := errors.AsType[*os.LinkError](err); is {
		cause = failed.Err
	}
	if cause == nil {
		return err
	}
	return diag.Inputf("%s cannot be written: %v", path, cause).Fixf("name a file in a folder that you can write to")
}
