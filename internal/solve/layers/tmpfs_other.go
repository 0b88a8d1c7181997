//go:build !linux

package layers

// isInMemory reports whether a folder's files take up memory. Off Linux, temporary folders are on disk.
func isInMemory(string) bool { return false }
