package session

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/edges"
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
	flags := g.Flags()
	if len(flags) == 0 {
		return nil
	}
	return diag.Inputf("%s is for a graph file, and %s is not one", flags[0], name).
		Fixf("drop %s", strings.Join(flags, " and "))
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
	if isSaved {
		return openTable(ctx, name, options)
	}
	return OpenSource(ctx, name, head, options)
}

func openGraph(ctx context.Context, name string, source io.Reader, options Options) (*Session, error) {
	graph, err := edges.Read(ctx, name, source, options.Graph.Options, machine.WithDefaults(options.Limits).Memory)
	if err != nil {
		return nil, err
	}
	if options.Graph.Report != nil {
		options.Graph.Report(graph.Summary())
	}
	return (&Session{Name: name, isGraph: true}).load(ctx, []byte(edges.Rules), options, graph)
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

// OpenBuiltIn loads a game that needs no file. It gives nil if the name is not one's.
func OpenBuiltIn(ctx context.Context, name string, options Options) (*Session, error) {
	if _, err := os.Stat(name); heap.LooksLikeCode(name) && err != nil {
		if _, err := heap.Parse(name); err != nil {
			return nil, err
		}
		if err := options.Graph.refuseFor(name); err != nil {
			return nil, err
		}
		options.Values = map[string]eval.Value{"code": eval.Str(name)}
		return (&Session{Name: name, builtIn: "octal"}).load(ctx, games.Source("octal"), options, nil)
	}
	name = strings.NewReplacer("_", "-", "'", "").Replace(strings.ToLower(name))
	source := games.Source(name)
	if source == nil {
		return nil, nil
	}
	if err := options.Graph.refuseFor(name); err != nil {
		return nil, err
	}
	return (&Session{Name: name, builtIn: name}).load(ctx, source, options, nil)
}

// UnknownGame reports a name that is no game's, with the nearest that is.
func UnknownGame(name string) error {
	fault := diag.Inputf("there is no game or file %s", name).Fixf("give the path of a rule file, or one of the names that grundy games lists")
	bare := strings.TrimSuffix(filepath.Clean(name), ".py")
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(name), "*.py"))
	near := []string{diag.Nearest(bare+".py", files), diag.Nearest(bare, games.Names())}
	if slices.Contains(files, bare+".py") {
		near[0] = bare + ".py"
	}
	for _, game := range games.Names() {
		if game == bare || near[1] == "" && len(bare) > 2 && (strings.Contains(game, bare) || strings.HasPrefix(bare, game)) {
			near[1] = game
		}
	}
	near = slices.DeleteFunc(near, func(s string) bool { return s == "" })
	if len(near) > 0 {
		fault.Fixf("did you mean %s?", near[0])
	}
	return fault
}

// About is a built-in game's docstring, in its parts.
type About struct{ Rules, Position, Example string }

// About reads the docstring. Any other game's is all Rules.
func (s *Session) About() (about About) {
	rest, example, _ := strings.Cut(s.Rules.Doc(), "\nExample: ")
	text, position, _ := strings.Cut(rest, "\nPosition: ")
	return About{strings.Join(strings.Fields(text), " "), position, example}
}

// withUsage puts the fault of a built-in game's position in the game's own words.
func (s *Session) withUsage(err error) error {
	fault, about := diag.From(err), s.About()
	if fault.Kind != diag.Input || fault.Place.File != "" && fault.Place.File != s.Name {
		return err
	}
	if fault.Place.Line > 0 && !errors.Is(err, rules.ErrExcluded) {
		fault.Message = "this is not a position of the game: it takes whole numbers"
	}
	fault.Message = strings.Replace(fault.Message, "of the game", "of "+s.Name, 1)
	fault.Message = regexp.MustCompile(`start\(.*\)`).ReplaceAllString(fault.Message, s.Name)
	fault.Place, fault.Notes = diag.Place{}, []string{"the position is " + about.Position}
	return fault.Fixf("type it as in: %s", about.Example)
}
