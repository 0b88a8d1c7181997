//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the group and the owner of another, as far as the user may.
func copyOwner(to *os.File, from fs.FileInfo) {
	const unchanged = -1
	if stat, is := from.Sys().(*syscall.Stat_t); is {
		to.Chown(unchanged, int(stat.Gid))
		to.Chown(int(stat.Uid), unchanged)
	}
}
