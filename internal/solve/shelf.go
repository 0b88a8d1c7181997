package solve

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// shelf keeps runs of bytes: in memory up to a quota, and past that in a temporary file. It is safe for concurrent use.
type shelf struct {
	budget *offheap.Budget
	quota  int64

	mu       sync.Mutex
	slabs    [][]byte
	file     *os.File
	size     int64 // of the file
	folder   string
	inMemory bool  // the folder is on a tmpfs
	taken    int64 // from the budget, for such a file
}

// shelved is where a run is.
type shelved struct {
	bytes  []byte // nil if it is in the file
	offset int64
	size   int
}

const slabBytes = 1 << 20

func (s *shelf) put(bytes []byte) (at shelved, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := len(s.slabs) - 1
	if (last < 0 || len(s.slabs[last])+len(bytes) > slabBytes) && int64(len(s.slabs)+1)*slabBytes <= s.quota {
		if slab, err := offheap.Make[byte](s.budget, slabBytes); err == nil {
			s.slabs, last = append(s.slabs, slab[:0]), last+1
		}
	}
	if last >= 0 && len(s.slabs[last])+len(bytes) <= slabBytes {
		s.slabs[last] = append(s.slabs[last], bytes...)
		return shelved{bytes: s.slabs[last][len(s.slabs[last])-len(bytes):]}, nil
	}
	if s.file == nil {
		if err := s.createFile(); err != nil {
			return at, s.cannotSpill(err)
		}
	}
	for s.inMemory && s.size+int64(len(bytes)) > s.taken {
		if s.budget.Take(slabBytes) != nil {
			return at, s.cannotSpill(errFolderInMemory)
		}
		s.taken += slabBytes
	}
	if _, err := s.file.WriteAt(bytes, s.size); err != nil {
		return at, s.cannotSpill(err)
	}
	s.size += int64(len(bytes))
	return shelved{offset: s.size - int64(len(bytes)), size: len(bytes)}, nil
}

var errFolderInMemory = errors.New("its files are in memory too")

func (s *shelf) createFile() (err error) {
	// Many systems keep /tmp in memory, and this folder on disk.
	const largeFiles = "/var/tmp"
	folders := []string{os.TempDir()}
	if os.Getenv("TMPDIR") == "" && isInMemory(os.TempDir()) {
		folders = []string{largeFiles, os.TempDir()}
	}
	for _, folder := range folders {
		s.folder = folder
		s.file, err = os.CreateTemp(folder, "grundy-layers")
		if err == nil {
			s.inMemory = isInMemory(folder)
			os.Remove(s.file.Name()) // where an open file can lose its name, even a kill leaves nothing
			return nil
		}
	}
	return err
}

func (s *shelf) cannotSpill(err error) error {
	if cause, is := errors.AsType[*fs.PathError](err); is {
		err = cause.Err
	}
	return diag.Limitf("the positions outgrew the memory limit, and %s cannot hold the rest: %v", s.folder, err).
		Fixf("allow more with --memory, or set TMPDIR to a folder with room, on a disk")
}

// get gives a run, which it may read into a buffer.
func (s *shelf) get(at shelved, buffer *[]byte) ([]byte, error) {
	if at.size == 0 {
		return at.bytes, nil
	}
	*buffer = slices.Grow((*buffer)[:0], at.size)[:at.size]
	if _, err := s.file.ReadAt(*buffer, at.offset); err != nil {
		return nil, s.cannotSpill(err)
	}
	return *buffer, nil
}

func (s *shelf) clear() {
	for _, slab := range s.slabs {
		offheap.Free(s.budget, slab)
	}
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
	s.budget.GiveBack(s.taken)
	s.slabs, s.file, s.size, s.taken = nil, nil, 0, 0
}
