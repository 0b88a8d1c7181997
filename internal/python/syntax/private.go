package syntax

import "strings"

// Within a class, Python renames what is private to it: in class Game, __moves stands for _Game__moves. That is done
// here, in the tree, so that no reader of the tree needs to know of it.

// PrivateName gives what a name stands for within a class.
func PrivateName(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

// renamePrivate renames the private names in the body of a class. It leaves the body of any class within for later.
func renamePrivate(class string, body []Stmt) {
	rename := func(name *string) { *name = PrivateName(class, *name) }
	var visit func(Node)
	visit = func(node Node) {
		for _, name := range namesIn(node) {
			rename(name)
		}
		inner, isClass := node.(*ClassDef)
		if !isClass {
			Children(node, visit)
			return
		}
		visitAll(inner.DecoratorList, visit)
		visitAll(inner.Bases, visit)
	}
	visitAll(body, visit)
}

// namesIn gives the fields of a node that name a variable or an attribute. A keyword of a call is neither.
func namesIn(node Node) []*string {
	switch n := node.(type) {
	case *Name:
		return []*string{&n.ID}
	case *Attribute:
		return []*string{&n.Attr}
	case *Arg:
		return []*string{&n.Arg}
	case *FunctionDef:
		return []*string{&n.Name}
	case *ClassDef:
		return []*string{&n.Name}
	case *Alias:
		return []*string{&n.AsName}
	case *ExceptHandler:
		return []*string{&n.Name}
	case *MatchAs:
		return []*string{&n.Name}
	case *MatchStar:
		return []*string{&n.Name}
	case *MatchMapping:
		return []*string{&n.Rest}
	case *Global:
		return addresses(n.Names)
	case *Nonlocal:
		return addresses(n.Names)
	}
	return nil
}

func addresses(names []string) (pointers []*string) {
	for i := range names {
		pointers = append(pointers, &names[i])
	}
	return pointers
}

// WrittenName gives the name of a def or a class as the text has it. That differs from its Name if it is private.
func (s *Scope) WrittenName() string {
	var name string
	switch n := s.Node.(type) {
	case *FunctionDef:
		name = n.Name
	case *ClassDef:
		name = n.Name
	}
	class := s.EnclosingClass()
	if class == nil {
		return name
	}
	prefix := "_" + strings.TrimLeft(class.WrittenName(), "_")
	if strings.HasPrefix(name, prefix+"__") {
		return strings.TrimPrefix(name, prefix)
	}
	return name
}
