//go:build unix && !aix && !solaris

package work

import (
	"os"
	"syscall"
)

// The system lets go of a lock when its process ends. So on the driver's own machine, a lock says at once whether the
// driver is alive. Some shared file systems have no locks, or keep them on each machine apart.

// lock reports whether it could lock a file.
func lock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// lifeByLock tells whether the process that locked a file is alive.
func lifeByLock(path string) Life {
	file, err := os.Open(path)
	if err != nil {
		return Unknown
	}
	defer file.Close()
	switch syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) {
	case nil:
		return Gone
	case syscall.EWOULDBLOCK:
		return Alive
	}
	return Unknown
}
