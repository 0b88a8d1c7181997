//go:build !unix || aix || solaris

package work

import "os"

// With no locks, only its beats tell whether a driver is alive.

func lock(*os.File) bool { return false }

func lifeByLock(string) Life { return Unknown }
