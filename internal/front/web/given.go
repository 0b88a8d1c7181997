package web

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// checkGame finds out what kind of game is served, and that it opens. A rule file is not run.
func (s *Server) checkGame(ctx context.Context) error {
	if s.Game == "" {
		return nil
	}
	_, err := api.Games(ctx, api.GamesRequest{Names: []string{s.Game}})
	s.builtIn = err == nil
	if !s.builtIn {
		head, err := readHead(s.Game)
		s.ruleFile = err == nil && session.IsRuleFile(s.Game, head)
	}
	// With a graph file's options, Open refuses a rule file before it runs it.
	if s.ruleFile && len(s.GraphFile.Given()) == 0 {
		return nil
	}
	opened, err := api.Open(ctx, s.openRequest(request{}))
	if err != nil {
		return err
	}
	opened.Close()
	return nil
}

// givenResponse describes the served game. It is empty if there is none.
type givenResponse struct {
	Name   string  `json:"name,omitzero"`
	ID     string  `json:"id,omitzero"`
	Source *string `json:"source,omitzero"` // of a rule file
	Fault  string  `json:"fault,omitzero"`  // why the file cannot be used now
}

// given describes the served game as it is now. The page asks for this again and again, to follow a file's saves.
func (s *Server) given() givenResponse {
	if s.Game == "" {
		return givenResponse{}
	}
	given := givenResponse{Name: filepath.Base(s.Game), ID: s.gameID()}
	if s.builtIn {
		return given
	}
	head, err := readHead(s.Game)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		given.Fault = given.Name + " is gone: it was moved or deleted"
	case err != nil:
		given.Fault = fmt.Sprintf("%s cannot be read: %v", given.Name, errors.Unwrap(err))
	case !s.ruleFile && !session.IsRuleFile(s.Game, head):
		// A graph or a saved table has no source to show.
	case len(head) > syntax.MaxSize:
		given.Fault = given.Name + " is too large for a rule file"
	default:
		given.Source = new(textfile.Decode(head))
		if strings.TrimSpace(*given.Source) == "" {
			given.Fault = given.Name + " is empty"
		}
	}
	return given
}

// gameID tells the served game from another of its name, without telling where the file is.
func (s *Server) gameID() string {
	if s.builtIn {
		return s.Game
	}
	path, err := filepath.Abs(s.Game)
	if err != nil {
		path = s.Game
	}
	const idBytes = 8
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:idBytes])
}

// readHead reads as much of a file as a rule file may hold, and one byte more.
func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, syntax.MaxSize+1))
}
