package lower

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A guess is made in one pass and read in the next, so its key must be the same in both. A node of the syntax is not
// enough, since a function is inlined afresh at each call, with other types. So a key has the chain of calls too.

// callPath is a chain of inlined calls. Equal paths are one pointer, in every pass.
type callPath struct {
	caller *callPath
	call   syntax.Node
}

// site is a node as it is inlined by a path.
type site struct {
	path *callPath
	node syntax.Node
}

// variableID identifies a variable from one pass to the next.
type variableID struct {
	site        // of its function or comprehension
	name string // "" for a temporary
}

// loopVariable is a variable as one loop sees it.
type loopVariable struct {
	loop     site
	variable variableID
}

// guesses are what passes hand on. Each starts at its narrowest, and only ever widens.
type guesses struct {
	callGuesses

	rolledLoops  map[site]bool         // see unrollLong
	shape        *shape.Shape          // of the positions
	carried      map[loopVariable]*typ // of each variable that a loop changes; nil if its values have no one type
	maybeUnset   map[variableID]bool   // the variables that are read where they may not have been assigned
	items        map[site]*typ         // of the items of the lists and sets that are made at each site
	lent         map[site]loan         // see given.go
	resized      map[site]bool         // the sites whose lists and sets change their length
	resumed      map[site]bool         // the calls of iter whose iterators are used more than once
	builtDicts   map[site]bool         // the sites whose dicts of constants are more than read
	copiedAtOnce map[site]bool         // the sites whose ropes are kept while a list is changed
	unmasked     map[site]bool         // the sites whose sets are used in a way that masks do not allow
	labels       map[site]bool         // the assigned values that are lowered as labels (see label_variables.go)

	promotion promotion // of ints to longs

	generalMoves bool // some move has points or another turn, or leads to a Sum
	boolsAsInts  bool // bools are put in positions where ints are
	buildsMoves  bool // the list that moves returns must be built before it is written out
	hasVariants  bool // values of different types are joined (see variant.go)
	rolled       bool // no loop is unrolled

	// These are facts and not guesses, but they too last from pass to pass.
	plan       *packing.Plan // nil unless the program is keyed
	sets       Sets          // how a keyed program holds them
	universes  []*universe   // of the plan's sets
	traces     bool          // the program says where it gives up (see giving_up.go)
	keepsShape bool          // another program has decided the shape
	effects    *effects.Account
	paths      map[callPath]*callPath // the one pointer of each path
	cached     map[*callPath]bool     // the calls that go through a cache

	setLike     map[eval.Value]bool                // the lists that stand for the keys or the items of a constant dict
	mix         mix                                // of the places of the kind Any
	mixGrew     bool                               // while the last such place was written
	underKey    map[string]*shape.Shape            // see learnKeys; nil for a key whose values vary
	families    []family                           // see familyNumber
	unsuited    map[alternativePlace]*refusal      // the alternatives on which the code gives up, with the reason
	factories   map[site]*value                    // of the defaultdicts that are made at each site
	pairs       map[*syntax.DictComp]*syntax.Tuple // the key and the value of each, as one node
	sortedDicts map[eval.Value][]eval.Value        // see sortedEntries
}

func newGuesses(module *eval.Module, positions *shape.Shape) *guesses {
	return &guesses{
		rolledLoops:  map[site]bool{},
		callGuesses:  newCallGuesses(),
		shape:        positions,
		carried:      map[loopVariable]*typ{},
		maybeUnset:   map[variableID]bool{},
		items:        map[site]*typ{},
		lent:         map[site]loan{},
		resized:      map[site]bool{},
		effects:      effects.NewAccount(module),
		paths:        map[callPath]*callPath{},
		cached:       map[*callPath]bool{},
		resumed:      map[site]bool{},
		builtDicts:   map[site]bool{},
		copiedAtOnce: map[site]bool{},
		unmasked:     map[site]bool{},
		labels:       map[site]bool{},
		unsuited:     map[alternativePlace]*refusal{},
		setLike:      map[eval.Value]bool{},
		underKey:     map[string]*shape.Shape{},
		factories:    map[site]*value{},
		pairs:        map[*syntax.DictComp]*syntax.Tuple{},
		sortedDicts:  map[eval.Value][]eval.Value{},
	}
}

// startAgain ends a pass in which a guess has been widened. It does not return.
func startAgain() { panic(wrongGuess{}) }

// requireFlag makes sure that a guess is true, and starts again if it was not.
func requireFlag(guess *bool) {
	if !*guess {
		*guess = true
		startAgain()
	}
}

// requireItems makes sure that the lists and sets made at some sites can hold a type, and can change their length if
// they must. It starts again if any could not.
func (l *lowering) requireItems(makers []site, item *typ, resized bool) {
	wrong := false
	for _, maker := range makers {
		old := l.guessedItems(maker)
		wider := l.checkItemType(l.join(old, item)).loosened(dropSign)
		if !wider.equal(old) {
			l.guesses.items[maker] = wider
			wrong = true
		}
		if resized && !l.guesses.resized[maker] {
			l.guesses.resized[maker] = true
			wrong = true
		}
	}
	if wrong {
		startAgain()
	}
}

// guessedItems gives the type of the items of the lists and sets made at a site.
func (l *lowering) guessedItems(maker site) *typ {
	return l.upToDate(cmp.Or(l.guesses.items[maker], never))
}

// upToDate gives a type from an earlier pass, or nil, with its lists, sets and dicts as their sites now make them.
func (l *lowering) upToDate(t *typ) *typ {
	if t == nil || !t.holdsMutable() {
		return t
	}
	defer l.nest()() // a list may hold itself
	now := *t
	now.items = nil
	if t.makers == nil {
		for _, item := range t.items {
			now.items = append(now.items, l.upToDate(item))
		}
		return &now
	}
	item, resized := never, false
	for _, maker := range t.makers {
		item = l.join(item, l.guessedItems(maker))
		resized = resized || l.guesses.resized[maker]
	}
	if len(t.makers) > 1 {
		l.requireItems(t.makers, item, resized)
	}
	if resized && t.kind == arrayKind {
		now.kind = vectorKind
		now.bounds = anyLength
	}
	now.items = []*typ{item}
	if t.flavour == setFlavour {
		return l.upToDateSet(&now)
	}
	return &now
}

// checkItemType returns a type, but refuses nil, and a type that keeps growing, as that of x = (x,) in a loop does.
func (l *lowering) checkItemType(t *typ) *typ {
	const mostDepth, mostWidth = 6, 256
	if t == nil || t.depth() > mostDepth || t.width() > mostWidth {
		l.refuseTypes("the items here have no one type")
	}
	return t
}
