// Package web serves the workbench: a page, and a JSON API over the operations that the commands use.
//
// server.go guards and bounds each request, api.go and play.go answer it, and given.go describes the served game.
// The folder page holds the page; its app.js has a map of the scripts.
package web

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

//go:embed page
var page embed.FS

// Config says what is served.
type Config struct {
	Game    string // may be ""; its file is the only one that is ever read
	Host    string // a name that requests may use, besides localhost and any address
	Timeout time.Duration
	Memory  int64
}

// Server is an http.Handler.
type Server struct {
	Config
	mux   *http.ServeMux
	slots chan struct{}

	// What Game was when the server started. It may be neither: a graph, or a saved table.
	builtIn, ruleFile bool
}

// How many requests work at once, how long one waits for its turn, and the most bytes of one.
const (
	mostAtOnce = 8
	mostWait   = 3 * time.Second
	mostBytes  = 2 * syntax.MaxSize
)

// New fails if there is no such game. A rule file may have faults, which the page shows.
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{Config: config, mux: http.NewServeMux(), slots: make(chan struct{}, mostAtOnce)}
	if err := s.checkGame(ctx); err != nil {
		return nil, err
	}
	files, _ := fs.Sub(page, "page")
	s.mux.Handle("GET /", http.FileServerFS(files))
	s.mux.HandleFunc("GET /api/games", func(w http.ResponseWriter, r *http.Request) {
		reply(w, http.StatusOK, gallery(r.Context()))
	})
	s.mux.HandleFunc("GET /api/given", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, s.given())
	})
	for name, work := range operations {
		s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.answer(w, r, work) })
	}
	return s, nil
}

// checkGame finds out what kind of game is served, and that it opens. A rule file is not run.
func (s *Server) checkGame(ctx context.Context) error {
	if s.Game == "" {
		return nil
	}
	options := session.Options{Limits: game.Limits{Memory: s.Memory}}
	opened, err := session.OpenBuiltIn(ctx, s.Game, options)
	if err != nil {
		return err
	}
	if opened != nil {
		s.builtIn = true
		opened.Close()
		return nil
	}
	if head, err := readHead(s.Game); err == nil && session.IsRuleFile(s.Game, head) {
		s.ruleFile = true
		return nil
	}
	opened, err = session.Open(ctx, s.Game, options)
	if err != nil {
		return err
	}
	opened.Close()
	return nil
}

// Serve goes on until the context ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadTimeout: 10 * time.Second, WriteTimeout: s.Timeout + time.Minute, MaxHeaderBytes: 1 << 16, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

// ServeHTTP refuses a request that another site has made, or has aimed here under its own name.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = strings.Trim(r.Host, "[]")
	}
	address, own := net.ParseIP(name), net.ParseIP(s.Host)
	known := name == "localhost" || strings.EqualFold(name, s.Host) || address.IsLoopback() || address != nil && own.IsUnspecified()
	if origin := r.Header.Get("Origin"); !known || origin != "" && origin != "http://"+r.Host {
		refuse(w, http.StatusForbidden, diag.Inputf("this request comes from, or is meant for, another site").Fixf("use the address that grundy serve printed"))
		return
	}
	s.mux.ServeHTTP(w, r)
}

func reply(w http.ResponseWriter, status int, o *render.Object) {
	var body bytes.Buffer
	buffered := bufio.NewWriter(&body)
	o.Line(buffered)
	buffered.Flush()
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	w.Write(body.Bytes())
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, render.ErrorObject(err).Add("message", diag.From(err).Message).Add("notes", render.List(diag.From(err).Notes, render.StringJSON)))
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, work func(*call) (*render.Object, error)) {
	c, decoder := new(call), json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c.request); err != nil {
		_, tooLarge := errors.AsType[*http.MaxBytesError](err)
		refuse(w, map[bool]int{true: http.StatusRequestEntityTooLarge, false: http.StatusBadRequest}[tooLarge], diag.Inputf("the request cannot be read: %v", err).Fixf("send one JSON object of at most 2 MiB"))
		return
	}
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-r.Context().Done():
		return
	case <-time.After(mostWait):
		refuse(w, http.StatusServiceUnavailable, diag.Limitf("the server is busy with %d other requests", mostAtOnce).Fixf("try again in a moment"))
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	c.ctx, c.budget = ctx, s.Timeout*2/3
	var result *render.Object
	err := s.open(c)
	if err == nil {
		defer c.Close()
		result, err = work(c)
	}
	switch {
	case err == nil:
		reply(w, http.StatusOK, result)
	case diag.From(err).Kind == diag.Input:
		refuse(w, http.StatusBadRequest, err)
	default:
		refuse(w, http.StatusUnprocessableEntity, diag.From(err).Fixf("check that play ends, take a smaller position, or start grundy serve with more --timeout or --memory"))
	}
}
