package work

import (
	"bufio"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A piece is a file that a step writes, and later steps read. Its content, and the checksums of that, are theirs.

// pieceBufferBytes is how much of a piece is written at a time.
const pieceBufferBytes = 64 << 10

// Pieces gives the absolute path of their folder.
func (f *Folder) Pieces() string { return f.path(piecesPrefix + f.digest) }

// HasPieces reports whether there is any.
func (f *Folder) HasPieces() bool {
	names, _ := list(f.Pieces())
	return len(names) > 0
}

// OpenPiece opens the piece that has a name. If there is none, the error is fs.ErrNotExist.
func (f *Folder) OpenPiece(name string) (*os.File, error) {
	file, err := openFresh(filepath.Join(f.Pieces(), name))
	if isGone(err) {
		return nil, fs.ErrNotExist
	}
	return file, f.explain(err)
}

// WritePiece writes a piece, or replaces it. Others see it whole or not at all.
func (r *Run) WritePiece(name string, fill func(io.Writer) error) error {
	return r.publish(filepath.Join(r.Pieces(), name), func(file io.Writer) error {
		buffered := bufio.NewWriterSize(file, pieceBufferBytes)
		if err := fill(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// RemovePiece removes a piece, if it is there.
func (f *Folder) RemovePiece(name string) error { return f.remove(filepath.Join(f.Pieces(), name)) }

func (f *Folder) remove(path string) error {
	if err := os.Remove(path); !isGone(err) {
		return f.explain(err)
	}
	return nil
}
