//go:build !amd64 || !unix || purego

package native

import (
	"errors"

	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

func canRunDirect() bool { return false }

func compileDirect(*ssa.Program) (code, error) { return nil, errors.ErrUnsupported }
