package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// target is what a path leads to.
type target struct {
	path       string      // its last element is not a symbolic link, unless it is a descriptor
	info       fs.FileInfo // nil if nothing is there yet
	descriptor bool        // the path stands for a file that is open already, as /dev/stdout does
}

// mostLinks is how many symbolic links are followed before they are taken for a loop.
const mostLinks = 40

// locate follows symbolic links, even to a file that does not exist yet.
// It never cleans a path, since link/.. need not be the folder that link is in.
func locate(path string) (target, error) {
	for range mostLinks {
		folder, _ := filepath.Split(path)
		if holdsDescriptors(folder) {
			return target{path: path, descriptor: true}, nil
		}
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return target{path: path}, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return target{path: path, info: info}, err
		}
		path, err = os.Readlink(path)
		if err != nil {
			return target{}, err
		}
		if !filepath.IsAbs(path) {
			path = folder + path
		}
	}
	return target{}, &fs.PathError{Op: "open", Path: path, Err: syscall.ELOOP}
}

// holdsDescriptors reports whether a folder is /dev/fd, under any of its names.
func holdsDescriptors(folder string) bool {
	resolved, _ := filepath.EvalSymlinks(folder + ".")
	return resolved == "/dev/fd" || strings.HasPrefix(resolved, "/proc/") && filepath.Base(resolved) == "fd"
}

// isStream reports whether the target must be written through, and cannot be replaced.
func (t target) isStream() bool {
	isSpecial := t.info != nil && !t.info.Mode().IsRegular()
	return t.descriptor || isSpecial
}

// standardStream gives standard output or error if the target is that, or else nil. To open one again
// would fail on a socket, and in a file would write over the rest of the command's output.
func (t target) standardStream() *os.File {
	info, err := os.Stat(t.path)
	if !t.descriptor || err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}
