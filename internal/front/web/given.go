package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// given describes the served game as it is now. The page asks for this again and again, to follow a file's saves.
func (s *Server) given() *render.Object {
	o := new(render.Object)
	if s.Game == "" {
		return o
	}
	name := filepath.Base(s.Game)
	o.Add("name", name)
	o.Add("id", s.gameID())
	if s.builtIn {
		return o
	}
	head, err := readHead(s.Game)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return o.Add("fault", name+" is gone: it was moved or deleted")
	case err != nil:
		return o.Add("fault", fmt.Sprintf("%s cannot be read: %v", name, errors.Unwrap(err)))
	case !session.IsRuleFile(s.Game, head) && !s.ruleFile:
		return o
	case len(head) > syntax.MaxSize:
		return o.Add("fault", name+" is too large for a rule file")
	}
	source := textfile.Decode(head)
	o.Add("source", source)
	if strings.TrimSpace(source) == "" {
		o.Add("fault", name+" is empty")
	}
	return o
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
