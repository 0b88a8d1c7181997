package heap

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
)

// docs/formats.md gives the layout of a checkpoint.
const (
	checkpointMagic   = "GRUNDYCK"
	checkpointVersion = 1
)

type checkpointHead struct {
	Magic     [8]byte
	Version   uint32
	NameBytes uint32
	Count     uint64
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Save replaces a checkpoint by the values so far, or leaves it as it was.
func (s *Sequence) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		sum, name := crc32.New(castagnoli), s.Game.String()
		out := io.MultiWriter(w, sum)
		err := binary.Write(out, binary.LittleEndian, checkpointHead{[8]byte([]byte(checkpointMagic)), checkpointVersion, uint32(len(name)), uint64(len(s.Values))})
		io.WriteString(out, name)
		for chunk := range slices.Chunk(s.Values, 1<<15) {
			err = errors.Join(err, binary.Write(out, binary.LittleEndian, chunk))
			if err != nil {
				return err
			}
		}
		return binary.Write(w, binary.LittleEndian, sum.Sum32())
	})
}

// Restore gives an empty sequence the values of a checkpoint, if the file exists.
func (s *Sequence) Restore(path string) error {
	refuse := func(format string, args ...any) *diag.Error {
		return diag.Inputf(format, args...).At(diag.Place{File: path}).Fixf("it has been left as it is: name another file, or delete this one to start afresh")
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return refuse("the checkpoint cannot be read: %v", errors.Unwrap(err))
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	file.Seek(0, io.SeekStart)
	sum, buffered := crc32.New(castagnoli), bufio.NewReader(file)
	in := io.TeeReader(buffered, sum)
	var head checkpointHead
	switch err := binary.Read(in, binary.LittleEndian, &head); {
	case err != nil || string(head.Magic[:]) != checkpointMagic:
		return refuse("this is not a checkpoint")
	case head.Version != checkpointVersion:
		return refuse("the checkpoint is of format %d, and this Grundy reads format %d", head.Version, checkpointVersion).Fixf("use a newer Grundy, or name another file")
	case head.Count > uint64(size) || int64(binary.Size(head))+int64(head.NameBytes)+2*int64(head.Count)+4 != size:
		return refuse("the checkpoint is damaged: it has the wrong length")
	}
	if err := s.Fits(int64(head.Count)); err != nil {
		return err
	}
	name, values := make([]byte, head.NameBytes), make([]uint16, head.Count)
	_, err = io.ReadFull(in, name)
	for chunk := range slices.Chunk(values, 1<<15) {
		err = errors.Join(err, binary.Read(in, binary.LittleEndian, chunk))
	}
	var stored uint32
	if errors.Join(err, binary.Read(buffered, binary.LittleEndian, &stored)) != nil || stored != sum.Sum32() {
		return refuse("the checkpoint is damaged: its checksum is wrong")
	}
	if string(name) != s.Game.String() {
		return refuse("the checkpoint is of %s, not of %v", diag.Clip(string(name), 80), s.Game)
	}
	s.Values = values
	s.done.Store(int64(len(values)))
	return nil
}
