package store

import "encoding/binary"

// stream writes and reads varints. A read that fails gives 0 and sets failed, so a caller need look only once, at the
// end.
type stream struct {
	data   []byte
	failed bool
}

// varintContinues is set in each byte of a varint but the last.
const varintContinues = 0x80

func (s *stream) put(n uint64) { s.data = binary.AppendUvarint(s.data, n) }

func (s *stream) putSigned(n int64) { s.data = binary.AppendVarint(s.data, n) }

// putBytes writes a length, and then so many bytes.
func (s *stream) putBytes(data []byte) {
	s.put(uint64(len(data)))
	s.data = append(s.data, data...)
}

// hasMore reports whether there is more to read. It is false after a failure, so that a loop on it ends.
func (s *stream) hasMore() bool { return len(s.data) > 0 && !s.failed }

// isSpent reports whether all of the stream has been read, and no more than that.
func (s *stream) isSpent() bool { return len(s.data) == 0 && !s.failed }

func (s *stream) next() uint64 {
	if len(s.data) > 0 && s.data[0] < varintContinues { // nearly all take one byte
		n := s.data[0]
		s.data = s.data[1:]
		return uint64(n)
	}
	n, size := binary.Uvarint(s.data)
	if size <= 0 {
		s.failed = true
		return 0
	}
	s.data = s.data[size:]
	return n
}

// nextSigned undoes putSigned, which writes 0, -1, 1, -2 as 0, 1, 2, 3.
func (s *stream) nextSigned() int64 {
	n := s.next()
	return int64(n>>1) ^ -int64(n&1)
}

// inner reads a stream that putBytes wrote within this one.
func (s *stream) inner() *stream { return &stream{data: s.bytes()} }

// bytes reads a length, and then so many bytes.
func (s *stream) bytes() []byte {
	size := s.next()
	if s.failed || size > uint64(len(s.data)) {
		s.failed = true
		return nil
	}
	data := s.data[:size]
	s.data = s.data[size:]
	return data
}
