package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/edges"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/solve/store"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// GraphOptions settle how a graph file is read.
type GraphOptions struct {
	edges.Options
	// Report, unless it is nil, is told what was read.
	Report func(summary string)
}

// refuseFor fails if any option is set, for a game that is not a graph file.
func (g GraphOptions) refuseFor(name string) error {
	given := g.Given()
	if len(given) == 0 {
		return nil
	}
	names := make([]string, len(given))
	for i, option := range given {
		names[i] = option.String()
	}
	return diag.Inputf("%v is for a graph file, and %s is not one", given[0], name).
		Fixf("drop %s", strings.Join(names, " and "))
}

// Open loads the game that a user names: a built-in one, or else a file.
func Open(ctx context.Context, name string, options Options) (*Session, error) {
	if s, err := OpenBuiltIn(ctx, name, options); s != nil || err != nil {
		return s, err
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, UnknownGame(name)
	}
	var head []byte
	if err == nil {
		defer file.Close()
		head, err = io.ReadAll(io.LimitReader(file, syntax.MaxSize+1))
	}
	if err != nil {
		return nil, diag.Inputf("%s cannot be read: %v", name, errors.Unwrap(err)).Fixf("give the path of a rule file")
	}
	isSaved := isTable(name, head)
	if !isSaved && !IsRuleFile(name, head) {
		return openGraph(ctx, name, io.MultiReader(bytes.NewReader(head), file), options)
	}
	if err := options.Graph.refuseFor(name); err != nil {
		return nil, err
	}
	if !isSaved {
		return OpenSource(ctx, name, head, options)
	}
	table, err := store.Open(name)
	if err != nil {
		return nil, err
	}
	return OpenTable(ctx, table, options)
}

func openGraph(ctx context.Context, name string, source io.Reader, options Options) (*Session, error) {
	graph, err := edges.Read(ctx, name, source, options.Graph.Options, machine.WithDefaults(options.Limits).Memory)
	if err != nil {
		return nil, err
	}
	if options.Graph.Report != nil {
		options.Graph.Report(graph.Summary())
	}
	s := &Session{Name: name, isGraph: true}
	return s.load(ctx, []byte(edges.Rules), options, graph)
}

// IsRuleFile tells one from a graph file, by its name and how it starts.
func IsRuleFile(name string, head []byte) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".py":
		return true
	case ".csv", ".tsv", ".edges", ".dot", ".gv", ".json":
		return false
	}
	return regexp.MustCompile(`(?m)^\s*(def \w+\s*\(|moves\s*=)`).MatchString(textfile.Decode(head))
}

// octalGame is the built-in game that takes any octal or hexadecimal code as its setting.
const octalGame = "octal"

// OpenBuiltIn loads a game that needs no file. It gives nil if the name is not one's.
func OpenBuiltIn(ctx context.Context, name string, options Options) (*Session, error) {
	s := &Session{}
	if _, err := os.Stat(name); heap.LooksLikeCode(name) && err != nil { // a file of that name comes first
		if _, err := heap.Parse(name); err != nil {
			return nil, err
		}
		s.Name = name
		s.builtIn = octalGame
		options.Values = map[string]eval.Value{"code": eval.Str(name)}
	} else {
		s.Name = strings.NewReplacer("_", "-", "'", "").Replace(strings.ToLower(name))
		s.builtIn = s.Name
	}
	source := games.Source(s.builtIn)
	if twin := games.PartizanSource(s.builtIn); twin != nil && options.Turn != game.Neither {
		source = twin
	}
	if source == nil {
		return nil, nil
	}
	if err := options.Graph.refuseFor(s.Name); err != nil {
		return nil, err
	}
	return s.load(ctx, source, options, nil)
}

// OpenSource loads a game from the text of its rule file.
func OpenSource(ctx context.Context, name string, source []byte, options Options) (*Session, error) {
	s := &Session{Name: name}
	return s.load(ctx, source, options, nil)
}

// isTable knows a saved table by its name or by its first bytes, even if
// those have been damaged, so that the error speaks of a table.
func isTable(name string, head []byte) bool {
	if filepath.Ext(name) == ".grundy" {
		return true
	}
	// A table starts with a byte that no text does, and then these words.
	const words = "grundy table"
	start := head[:min(len(head), 2*len(store.Magic))]
	return bytes.Contains(start, []byte(words)) && head[0] >= utf8.RuneSelf
}

// OpenTable loads the game of a table, and takes over closing that.
func OpenTable(ctx context.Context, table *store.Table, options Options) (*Session, error) {
	saved := &savedTable{Table: table, codec: shape.Codec{Shape: table.Shape}}
	changesGame := len(options.Set) > 0 || len(options.Values) > 0 || options.Misere && !table.Misere
	saved.stale = options.Search || changesGame
	options.Set = slices.Concat(table.Set, options.Set)
	options.Misere = options.Misere || table.Misere

	s := &Session{Name: table.Name, builtIn: table.BuiltIn, saved: saved}
	if _, err := s.load(ctx, []byte(table.Rules), options, nil); err != nil {
		table.Close()
		return nil, err
	}
	if s.Rules.StartChangesGlobals && !table.At {
		// A table of release 1 may hold the values of one setup, which it does not record.
		_, err := s.Position(ctx, nil, false)
		saved.stale = saved.stale || err != nil || s.Rules.Setup() != nil
	}
	return s, nil
}

// UnknownGame reports a name that is no game's, with the nearest that is.
func UnknownGame(name string) error {
	fault := diag.Inputf("there is no game or file %s", name)
	bare := strings.TrimSuffix(filepath.Clean(name), ".py")
	if near := cmp.Or(nearestFile(bare+".py"), nearestBuiltIn(bare)); near != "" {
		return fault.Fixf("did you mean %s?", near)
	}
	return fault.Fixf("give the path of a rule file, or one of the names that grundy games lists")
}

// nearestFile gives the rule file that a path may be meant for, or "".
func nearestFile(path string) string {
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.py"))
	if slices.Contains(files, path) {
		return path
	}
	return diag.Nearest(path, files)
}

// nearestBuiltIn gives the game that a name may be meant for, or "". That may be one whose name holds it, or starts it.
func nearestBuiltIn(name string) string {
	if slices.Contains(games.Names(), name) {
		return name
	}
	const shortestPart = 3
	if near := diag.Nearest(name, games.Names()); near != "" || len(name) < shortestPart {
		return near
	}
	for _, game := range games.Names() {
		if strings.Contains(game, name) || strings.HasPrefix(name, game) {
			return game
		}
	}
	return ""
}
