package layers

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// spillStore is the Store of a job that has no cluster. It keeps pieces as pages: in memory up to a quota,
// and past that in one temporary file. The pages of a piece that is removed are used again.
type spillStore struct {
	budget    *offheap.Budget
	quota     int64
	pageBytes int
	folder    string
	inMemory  bool // the folder is on a tmpfs, so the file counts against the budget

	mu        sync.Mutex
	pieces    map[string]*spilled
	slabs     [][]byte
	freeSlab  []page
	freeFile  []page
	file      *os.File // nil until it is needed
	filePages int64
	counted   int64 // the bytes that have been taken from the budget for the file
}

// page is the index of one in the file or, if it is negative, the complement of the index of one in the slabs.
type page int64

// spilled is a piece of a spillStore.
type spilled struct {
	store *spillStore
	pages []page
	size  int64
}

// slabBytes is how much memory a store takes at a time.
const slabBytes = 1 << 20

func newSpillStore(budget *offheap.Budget, quota int64) *spillStore {
	// Small pages waste less of a small memory, and large ones take fewer calls of the system.
	const leastPages, smallestPage, largestPage = 1024, 8 << 10, 128 << 10
	s := &spillStore{budget: budget, quota: quota, pageBytes: smallestPage, pieces: map[string]*spilled{}}
	for s.pageBytes < largestPage && int64(s.pageBytes)*leastPages < quota {
		s.pageBytes *= 2
	}
	// Many systems keep /tmp in memory, and this folder on disk.
	const largeFiles = "/var/tmp"
	s.folder = os.TempDir()
	if os.Getenv("TMPDIR") == "" && isInMemory(s.folder) && isWritable(largeFiles) {
		s.folder = largeFiles
	}
	s.inMemory = isInMemory(s.folder)
	return s
}

func (s *spillStore) Write(name string, write func(io.Writer) error) error {
	piece := &spilled{store: s}
	err := write(piece)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.release(piece)
		return err
	}
	s.release(s.pieces[name])
	s.pieces[name] = piece
	return nil
}

// extend adds bytes to a piece, which it makes if there is none. Nothing else may be using the store.
func (s *spillStore) extend(name string, bytes []byte) error {
	if s.pieces[name] == nil {
		s.pieces[name] = &spilled{store: s}
	}
	_, err := s.pieces[name].Write(bytes)
	return err
}

func (s *spillStore) Open(name string) (Piece, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	piece := s.pieces[name]
	if piece == nil {
		return nil, fs.ErrNotExist
	}
	return piece, nil
}

func (s *spillStore) Remove(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(s.pieces[name])
	delete(s.pieces, name)
	return nil
}

// release frees the pages of a piece, which may be nil.
func (s *spillStore) release(piece *spilled) {
	if piece == nil {
		return
	}
	// Free pages are taken from the end, so this gives them out again in the order of the file.
	for i := len(piece.pages) - 1; i >= 0; i-- {
		if p := piece.pages[i]; p < 0 {
			s.freeSlab = append(s.freeSlab, p)
		} else {
			s.freeFile = append(s.freeFile, p)
		}
	}
}

func (s *spillStore) takePage() (page, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.freeSlab) == 0 {
		s.addSlabIfAllowed()
	}
	for _, free := range []*[]page{&s.freeSlab, &s.freeFile} {
		if last := len(*free) - 1; last >= 0 {
			p := (*free)[last]
			*free = (*free)[:last]
			return p, nil
		}
	}
	if err := s.growFile(); err != nil {
		return 0, s.cannotSpill(err)
	}
	return page(s.filePages - 1), nil
}

// addSlabIfAllowed does nothing if the quota or the budget forbids it, since the file will do instead.
func (s *spillStore) addSlabIfAllowed() {
	if int64(len(s.slabs)+1)*slabBytes > s.quota {
		return
	}
	slab, err := offheap.Make[byte](s.budget, slabBytes)
	if err != nil {
		s.quota = 0 // each refusal costs a collection of garbage
		return
	}
	perSlab := slabBytes / s.pageBytes
	for i := range perSlab {
		s.freeSlab = append(s.freeSlab, ^page(len(s.slabs)*perSlab+i))
	}
	s.slabs = append(s.slabs, slab)
}

var errFolderInMemory = errors.New("its files are in memory too")

// growFile gives the file one more page.
func (s *spillStore) growFile() (err error) {
	if s.file == nil {
		s.file, err = os.CreateTemp(s.folder, "grundy-layers")
		if err != nil {
			return err
		}
		os.Remove(s.file.Name()) // where an open file can lose its name, even a kill leaves nothing
	}
	if s.inMemory && (s.filePages+1)*int64(s.pageBytes) > s.counted {
		if s.budget.Take(slabBytes) != nil {
			return errFolderInMemory
		}
		s.counted += slabBytes
	}
	s.filePages++
	return nil
}

func (s *spillStore) cannotSpill(err error) error {
	if cause, is := errors.AsType[*fs.PathError](err); is {
		err = cause.Err // the file's name means nothing to the user
	}
	return diag.Limitf("the positions outgrew the memory limit, and %s cannot hold the rest: %v", s.folder, err).
		Fixf("allow more with %v, or set TMPDIR to a folder with room, on a disk", diag.Option("memory"))
}

// locate says where some bytes of a piece are, from an offset up to the end of its page: in memory, or else in the
// file.
func (p *spilled) locate(offset int64) (memory []byte, inFile int64, size int) {
	s := p.store
	at := p.pages[offset/int64(s.pageBytes)]
	within := int(offset % int64(s.pageBytes))
	size = s.pageBytes - within
	if at >= 0 {
		return nil, int64(at)*int64(s.pageBytes) + int64(within), size
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	start := int64(^at) * int64(s.pageBytes)
	return s.slabs[start/slabBytes][int(start%slabBytes)+within:][:size], 0, size
}

func (p *spilled) Write(bytes []byte) (written int, err error) {
	s := p.store
	for written < len(bytes) {
		if p.size%int64(s.pageBytes) == 0 {
			next, err := s.takePage()
			if err != nil {
				return written, err
			}
			p.pages = append(p.pages, next)
		}
		memory, offset, size := p.locate(p.size)
		some := bytes[written:min(len(bytes), written+size)]
		if memory != nil {
			copy(memory, some)
		} else if _, err := s.file.WriteAt(some, offset); err != nil {
			return written, s.cannotSpill(err)
		}
		written += len(some)
		p.size += int64(len(some))
	}
	return written, nil
}

func (p *spilled) ReadAt(into []byte, from int64) (read int, err error) {
	if from < 0 || from+int64(len(into)) > p.size {
		return 0, io.ErrUnexpectedEOF
	}
	for read < len(into) {
		memory, offset, size := p.locate(from + int64(read))
		some := into[read:min(len(into), read+size)]
		if memory != nil {
			copy(some, memory)
		} else if _, err := p.store.file.ReadAt(some, offset); err != nil {
			return read, err
		}
		read += len(some)
	}
	return read, nil
}

func (p *spilled) Close() error { return nil }

// diskInUse gives the size of the file, which never shrinks.
func (s *spillStore) diskInUse() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.filePages * int64(s.pageBytes)
}

// room gives the bytes by which the file can grow, if that is known.
func (s *spillStore) room() (free int64, known bool) {
	if s.inMemory {
		return 0, true
	}
	return FreeDisk(s.folder)
}

// clear drops all that is stored. The store can be used again.
func (s *spillStore) clear() {
	for _, slab := range s.slabs {
		offheap.Free(s.budget, slab)
	}
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name()) // for the systems on which it still has its name
	}
	s.budget.GiveBack(s.counted)
	clear(s.pieces)
	s.slabs, s.freeSlab, s.freeFile = nil, nil, nil
	s.file, s.filePages, s.counted = nil, 0, 0
}
