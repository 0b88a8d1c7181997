package input

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Formula compiles Python in which a helper's name always means that helper, as it does in the formulas that Grundy
// finds and in certificates. It sees a module's settings, then the helpers, and then the module's other globals.
func Formula(module *eval.Module, settings []string, name, text string, parameters []string) (eval.Value, error) {
	names := Helpers()
	for _, setting := range settings {
		delete(names, setting)
	}
	return module.Lambda(name, text, parameters, names)
}

// Expression is Formula for what a user has typed, in which all that the module defines comes before the helpers.
func Expression(module *eval.Module, settings []string, name, text string, parameters []string) (eval.Value, error) {
	return Formula(module, slices.Concat(settings, Redefined(module, settings, text)), name, text, parameters)
}

var identifier = pattern(`[A-Za-z_]\w*`)

// Redefined lists the names in a text that mean one thing in an Expression and another in a Formula.
func Redefined(module *eval.Module, settings []string, text string) (names []string) {
	helpers := Helpers()
	for _, name := range identifier().FindAllString(text, -1) {
		own, isGlobal := module.Global(name)
		if _, isHelper := helpers[name]; !isHelper || !isGlobal || slices.Contains(settings, name) {
			continue
		}
		// What the module only imports, such as the xor of operator, is not its own.
		if _, _, imported := module.Offered(own); !imported && own.AsLibrary() == nil {
			names = append(names, name)
		}
	}
	return names
}
