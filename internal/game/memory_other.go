//go:build !linux

package game

import "math"

func processRoom() int64 { return math.MaxInt64 }
