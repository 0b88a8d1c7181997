package lower

import (
	"cmp"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// An import within a function only gives names to constants.

func (s *scope) importModules(n *syntax.Import) {
	for _, alias := range n.Names {
		s.bind(alias.Binds(), lift(s.library(alias.Name).Value()))
	}
}

func (s *scope) importMembers(n *syntax.ImportFrom) {
	library := lift(s.library(n.Module).Value())
	for _, alias := range n.Names {
		s.bind(cmp.Or(alias.AsName, alias.Name), s.attribute(library, alias.Name))
	}
}

func (l *lowering) library(name string) *eval.Library {
	for _, library := range grundymod.Libraries() {
		if library.Name == name && !strings.Contains(name, ".") {
			return library
		}
	}
	l.refuse("%s is imported within a function", name)
	return nil
}
