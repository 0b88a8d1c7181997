package study

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// usingOption names the user's own features in errors.
const usingOption = diag.Option("using")

// feature is one of the user's own, which a search treats as one word.
type feature struct {
	name  string
	guess Guess // which holds its expression, and compiles it
}

// Use adds features of the user's own to those that Pattern builds formulas from. Each is NAME=EXPRESSION.
func (st *Study) Use(definitions ...string) error {
	taken := st.names()
	for _, f := range st.features {
		taken = append(taken, f.name)
	}
	for _, definition := range definitions {
		name, expression, _ := strings.Cut(definition, "=")
		name, expression = strings.TrimSpace(name), strings.TrimSpace(expression)
		if !syntax.IsName(name) || syntax.IsKeyword(name) || expression == "" || expression[0] == '=' {
			return diag.Inputf("%v %s does not start with a name and =", usingOption, eval.Quote(definition)).
				Fixf("write NAME=EXPR, such as 'odd=sum(x %% 2 for x in a)'")
		}
		_, isHelper := input.Helpers()[name]
		if isHelper || slices.Contains(taken, name) || slices.Contains(namesIn(expression), name) {
			return diag.Inputf("%v cannot define %s, since that name is taken", usingOption, name).
				Fixf("choose another name")
		}
		taken = append(taken, name)
		f := &feature{name: name, guess: Guess{Subject: Subject(usingOption), Expression: expression}}
		if err := st.compileGuess(&f.guess); err != nil {
			return err
		}
		st.features = append(st.features, f)
	}
	return nil
}

// withFeatures appends to the values of the names those of the user's features.
func (st *Study) withFeatures(ctx context.Context, values []eval.Value) ([]eval.Value, error) {
	named := eval.Tuple(values...)
	for _, f := range st.features {
		g := &f.guess
		if err := st.compileGuess(g); err != nil {
			return nil, err
		}
		g.module.SetContext(ctx)
		var got eval.Value
		err := g.module.Try(func(t *eval.Thread) {
			got = t.Call(g.function, g.classes.Thaw(t, t.DeepCopy(named)).Items()...)
		})
		if _, _, readable := cellOf(got); err == nil && !readable {
			err = diag.Inputf("%v %s gives %s", usingOption, f.name, eval.Describe(got)).
				Fixf("make it give an int below 2**56, a list of ints, or a string")
		}
		if err != nil {
			return nil, diag.From(err).Notef("at the position %s", shape.Text(named))
		}
		values = append(slices.Clip(values), got)
	}
	return values, nil
}

// namesIn lists the names that an expression reads or binds.
func namesIn(expression string) []string {
	_, e, err := syntax.ParseExpr("", expression)
	if err != nil {
		return nil
	}
	return namesUnder(e)
}

func namesUnder(root syntax.Node) (names []string) {
	syntax.Inspect(root, func(node syntax.Node) bool {
		if name, isName := node.(*syntax.Name); isName {
			names = append(names, name.ID)
		}
		return true
	})
	return names
}

// preludeFor gives the Python that some of the user's features need, once they stand in a file of their own: imports,
// and the rules' definitions and settings.
func (st *Study) preludeFor(used []string) (blocks []string) {
	var needed []string
	for _, name := range used {
		if i := slices.IndexFunc(st.features, func(f *feature) bool { return f.name == name }); i >= 0 {
			needed = append(needed, namesIn(st.features[i].guess.Expression)...)
		} else {
			needed = append(needed, name) // a function of the rules
		}
	}
	needed = slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(st.names(), name) })
	file := st.Session.Rules
	// A definition may use a later one, so the statements are gone through until no more are needed.
	statements := file.Syntax().Module.Body
	copied := make([]bool, len(statements))
	for i := 0; i < len(statements); i++ {
		defines := func(name string) bool { return slices.Contains(definedBy(statements[i]), name) }
		if !copied[i] && slices.ContainsFunc(needed, defines) {
			copied[i] = true
			needed = append(needed, namesUnder(statements[i])...)
			i = -1
		}
	}
	for i, statement := range statements {
		if copied[i] {
			blocks = append(blocks, st.sourceOf(statement))
		}
	}
	return slices.Concat(st.importsFor(needed), blocks)
}

// definedBy lists the names that a statement of the top level binds.
func definedBy(statement syntax.Stmt) (names []string) {
	var aliases []*syntax.Alias
	switch s := statement.(type) {
	case *syntax.FunctionDef:
		return []string{s.Name}
	case *syntax.ClassDef:
		return []string{s.Name}
	case *syntax.Assign:
		return namesUnder(s.Targets[0])
	case *syntax.Import:
		aliases = s.Names
	case *syntax.ImportFrom:
		aliases = s.Names
	}
	for _, alias := range aliases {
		names = append(names, alias.Name, alias.AsName)
	}
	return names
}

// sourceOf gives a statement's text, with its decorators. A setting gets the value that it has now.
func (st *Study) sourceOf(statement syntax.Stmt) string {
	file := st.Session.Rules
	if _, assigns := statement.(*syntax.Assign); assigns {
		name := definedBy(statement)
		value, _ := file.Module().Global(name[0])
		if _, _, readable := cellOf(value); readable && len(name) == 1 {
			return name[0] + " = " + shape.Text(value)
		}
	}
	span := statement.Range()
	text := file.Syntax().Text
	if def, isDef := statement.(*syntax.FunctionDef); isDef && def.DecoratorList != nil {
		span.Start = strings.LastIndex(text[:def.DecoratorList[0].Range().Start], "@")
	}
	return text[span.Start:span.End]
}

// importsFor imports those of some names that expressions see without an import, and that the rules do not define.
func (st *Study) importsFor(names []string) (imports []string) {
	helpers := input.Helpers()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		_, isOwn := st.Session.Rules.Module().Global(name)
		if _, isHelper := helpers[name]; isOwn || !isHelper {
			continue
		}
		for _, library := range grundymod.Libraries() {
			if library.Name == name {
				imports = append(imports, "import "+name)
			} else if member, found := library.Members()[name]; found && member == helpers[name] {
				imports = append(imports, "from "+library.Name+" import "+name)
			}
		}
	}
	return imports
}
