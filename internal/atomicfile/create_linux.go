package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// create makes a file that gets its path only when name is called.
func create(path string) (file *os.File, name func() error, err error) {
	if file, err = os.OpenFile(filepath.Dir(path), os.O_WRONLY|unix.O_TMPFILE, 0o666); err == nil {
		own := fmt.Sprint("/proc/self/fd/", file.Fd())
		if _, err := os.Stat(own); err == nil {
			return file, func() error {
				os.Remove(path)
				return unix.Linkat(unix.AT_FDCWD, own, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
			}, nil
		}
		file.Close()
	}
	file, err = os.Create(path)
	return file, func() error { return nil }, err
}
