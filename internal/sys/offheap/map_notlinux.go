//go:build !linux || race

package offheap

import "errors"

const canExtend = false

func extend([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func preferLargePages([]byte) {}

func populate([]byte) {}
