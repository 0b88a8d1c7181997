//go:build !unix

package main

import "os"

// peakMemory is not measured on this system.
func peakMemory(*os.ProcessState) int64 { return 0 }
