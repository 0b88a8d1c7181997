//go:build !linux

package layers

// isInMemory reports whether a folder's files take up memory. Off Linux, temporary folders are on disk.
func isInMemory(string) bool { return false }

// isWritable is asked only where a folder is in memory.
func isWritable(string) bool { return false }

// FreeDisk is known only on Linux.
func FreeDisk(string) (free int64, known bool) { return 0, false }
