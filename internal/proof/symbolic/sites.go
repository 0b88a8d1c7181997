package symbolic

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// This file says which line a move or an error comes from. That is for messages, and no proof rests on it.

// Site is some code of the rules or of a formula. The zero Site is nowhere.
type Site struct {
	file *syntax.File
	node syntax.Node
}

// Place gives that of the code.
func (s Site) Place() diag.Place {
	if s.node == nil {
		return diag.Place{}
	}
	return s.file.Place(s.node)
}

// site gives the code that is running.
func (m *machine) site() Site {
	if m.frame == nil {
		return Site{}
	}
	return Site{file: m.frame.file, node: m.at}
}

// SiteOf gives the definition of a function of the rules, which may be absent.
func (s *Start) SiteOf(rule eval.Value) Site {
	if rule.IsAbsent() {
		return Site{}
	}
	function := s.file.Module().Unwrap(rule)
	if function == nil {
		return Site{}
	}
	return Site{file: s.file.Syntax(), node: function.Scope().Node}
}

// Failure is one of the ways in which a fault may come about.
type Failure struct {
	Holds *arith.Cond
	Site  Site
}
