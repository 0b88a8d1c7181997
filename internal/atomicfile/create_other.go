//go:build !linux

package atomicfile

import "os"

func create(path string) (file *os.File, name func() error, err error) {
	file, err = os.Create(path)
	return file, func() error { return nil }, err
}
