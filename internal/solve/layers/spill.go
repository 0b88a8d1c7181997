package layers

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// spillStore keeps strings of bytes: in memory up to a quota, and past that in a temporary file.
// It is safe for concurrent use.
type spillStore struct {
	budget *offheap.Budget
	quota  int64

	mu    sync.Mutex
	slabs [][]byte // only the last has room

	file         *os.File // nil until it is needed
	fileSize     int64
	folder       string
	fileInMemory bool  // the folder is on a tmpfs, so the file counts against the budget
	counted      int64 // the bytes that have been taken from the budget for that
}

// stored is where a store has put some bytes. Its zero value is no bytes.
type stored struct {
	bytes  []byte // nil if they are in the file
	offset int64  // in the file
	size   int    // in the file
}

// slabBytes is how much memory a store takes at a time.
const slabBytes = 1 << 20

var errFolderInMemory = errors.New("its files are in memory too")

// put stores a copy of some bytes.
func (s *spillStore) put(bytes []byte) (stored, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.slabHasRoom(len(bytes)) {
		s.addSlabIfAllowed()
	}
	if s.slabHasRoom(len(bytes)) {
		slab := &s.slabs[len(s.slabs)-1]
		start := len(*slab)
		*slab = append(*slab, bytes...)
		return stored{bytes: (*slab)[start:]}, nil
	}
	place := stored{offset: s.fileSize, size: len(bytes)}
	if err := s.appendToFile(bytes); err != nil {
		return stored{}, s.cannotSpill(err)
	}
	return place, nil
}

func (s *spillStore) slabHasRoom(size int) bool {
	return len(s.slabs) > 0 && len(s.slabs[len(s.slabs)-1])+size <= slabBytes
}

// addSlabIfAllowed does nothing if the quota or the budget forbids it, since the file will do instead.
func (s *spillStore) addSlabIfAllowed() {
	if int64(len(s.slabs)+1)*slabBytes > s.quota {
		return
	}
	if slab, err := offheap.Make[byte](s.budget, slabBytes); err == nil {
		s.slabs = append(s.slabs, slab[:0])
	}
}

func (s *spillStore) appendToFile(bytes []byte) error {
	if s.file == nil {
		if err := s.createFile(); err != nil {
			return err
		}
	}
	end := s.fileSize + int64(len(bytes))
	for s.fileInMemory && end > s.counted {
		if s.budget.Take(slabBytes) != nil {
			return errFolderInMemory
		}
		s.counted += slabBytes
	}
	if _, err := s.file.WriteAt(bytes, s.fileSize); err != nil {
		return err
	}
	s.fileSize = end
	return nil
}

func (s *spillStore) createFile() (err error) {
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
			s.fileInMemory = isInMemory(folder)
			os.Remove(s.file.Name()) // where an open file can lose its name, even a kill leaves nothing
			return nil
		}
	}
	return err
}

func (s *spillStore) cannotSpill(err error) error {
	if cause, is := errors.AsType[*fs.PathError](err); is {
		err = cause.Err // the file's name means nothing to the user
	}
	return diag.Limitf("the positions outgrew the memory limit, and %s cannot hold the rest: %v", s.folder, err).
		Fixf("allow more with %v, or set TMPDIR to a folder with room, on a disk", diag.Option("memory"))
}

// get gives the bytes at a place. If they are in the file, it reads them into a buffer.
func (s *spillStore) get(place stored, buffer *[]byte) ([]byte, error) {
	if place.size == 0 {
		return place.bytes, nil
	}
	*buffer = slices.Grow((*buffer)[:0], place.size)[:place.size]
	if _, err := s.file.ReadAt(*buffer, place.offset); err != nil {
		return nil, s.cannotSpill(err)
	}
	return *buffer, nil
}

// clear drops all that is stored. The store can be used again.
func (s *spillStore) clear() {
	for _, slab := range s.slabs {
		offheap.Free(s.budget, slab)
	}
	s.slabs = nil
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name()) // for the systems on which it still has its name
	}
	s.file = nil
	s.fileSize = 0
	s.budget.GiveBack(s.counted)
	s.counted = 0
}
