package layers

import "golang.org/x/sys/unix"

// isInMemory reports whether a folder's files take up memory, and not disk.
func isInMemory(folder string) bool {
	var system unix.Statfs_t
	if unix.Statfs(folder, &system) != nil {
		return false
	}
	kind := uint32(system.Type)
	return kind == unix.TMPFS_MAGIC || kind == unix.RAMFS_MAGIC
}

func isWritable(folder string) bool { return unix.Access(folder, unix.W_OK) == nil }

// FreeDisk gives the bytes that a folder can still take, if that is known.
func FreeDisk(folder string) (free int64, known bool) {
	var system unix.Statfs_t
	if unix.Statfs(folder, &system) != nil {
		return 0, false
	}
	return int64(system.Bavail) * int64(system.Bsize), true
}
