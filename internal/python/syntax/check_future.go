package syntax

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// futureFeatures are the names that Python allows in an import from __future__.
var futureFeatures = strings.Fields(`absolute_import annotations barry_as_FLUFL division generator_stop generators
	nested_scopes print_function unicode_literals with_statement`)

func isFutureImport(statement Stmt) bool {
	from, ok := statement.(*ImportFrom)
	return ok && from.Level == 0 && from.Module == "__future__"
}

// endOfFutureImports gives the offset at which the leading imports from __future__ end. Those are the ones that have
// nothing before them but a docstring and each other.
func endOfFutureImports(module *Module) int {
	body := module.Body
	if _, found := Docstring(body); found {
		body = body[1:]
	}
	end := 0
	for _, statement := range body {
		if !isFutureImport(statement) {
			break
		}
		end = statement.Range().End
	}
	return end
}

// checkFutureImport checks the place and the names of an import from __future__.
func (a *analyser) checkFutureImport(from *ImportFrom) {
	f := a.file
	if from.End > a.futureEnd {
		panic(f.fail(from, "an import from __future__ must come first in its file").
			Fixf("move it to the top, or remove it"))
	}
	for _, alias := range from.Names {
		if slices.Contains(futureFeatures, alias.Name) {
			continue
		}
		err := f.fail(alias, "__future__ has no feature %s", alias.Name)
		if near := diag.Nearest(alias.Name, futureFeatures); near != "" {
			panic(err.Fixf("did you mean %s?", near))
		}
		panic(err.Fixf("remove it"))
	}
}
