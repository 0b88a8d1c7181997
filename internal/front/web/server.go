// Package web serves the workbench: a page, and package api's operations as JSON over HTTP. It only decodes,
// guards and encodes, and keeps nothing between requests.
//
// A request goes through the files in this order:
//
//	server.go  Server, which refuses other sites and picks the handler
//	post.go    reads a POST, waits for its turn, opens its game, and holds it to its time
//	routes.go  turns the page's fields into a request of package api
//	reply.go   encodes the response, or the error in the page's own words, which words.go has
//
// given.go describes the served game. The folder page holds the page; its app.js has a map of the scripts.
//
// To add a route, give it a method in routes.go and a line in that file's table of routes.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/edges"
)

//go:embed page
var page embed.FS

// gallery describes the built-in games. That opens each of them, and every load of the page asks for it.
var gallery = sync.OnceValue(func() reply {
	return replyOf(api.Games(context.Background(), api.GamesRequest{Source: true}))
})

// Config says what is served.
type Config struct {
	Game      string        // may be ""; its file is the only one that is ever read
	GraphFile edges.Options // how Game is read, if it is a graph file
	Host      string        // a name that requests may use, besides localhost and any address
	Timeout   time.Duration // for one request
	Memory    int64         // for one request
}

// Server is an http.Handler.
type Server struct {
	Config
	mux   *http.ServeMux
	slots chan struct{} // holds a value for each request that is at work

	// What Game was when the server started. It may be neither: a graph, or a saved table.
	builtIn, ruleFile bool
}

// New fails if there is no such game. A rule file may have faults, which the page shows.
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{Config: config, mux: http.NewServeMux(), slots: make(chan struct{}, mostAtOnce)}
	if err := s.checkGame(ctx); err != nil {
		return nil, err
	}
	files, err := fs.Sub(page, "page")
	if err != nil {
		return nil, err
	}
	s.mux.Handle("GET /", http.FileServerFS(files))
	s.mux.HandleFunc("GET /api/games", func(w http.ResponseWriter, _ *http.Request) { gallery().send(w) })
	s.mux.HandleFunc("GET /api/given", func(w http.ResponseWriter, _ *http.Request) {
		replyOf(s.given(), nil).send(w)
	})
	operations := map[string]operation{"value": s.value}
	for name, route := range routes {
		operations[name] = s.withGame(route)
	}
	for name, do := range operations {
		s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.post(w, r, do) })
	}
	return s, nil
}

// Serve goes on until the context ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:        s,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   s.Timeout + time.Minute,
		MaxHeaderBytes: 64 << 10,
		BaseContext:    func(net.Listener) context.Context { return ctx },
	}
	stopWatching := context.AfterFunc(ctx, func() { server.Close() })
	defer stopWatching()
	err := server.Serve(listener)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// contentPolicy lets the page load only its own files, and lets no other page frame it.
const contentPolicy = "default-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP refuses a request that another site has made, or has aimed here under its own name.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	origin := r.Header.Get("Origin")
	fromOtherSite := origin != "" && origin != "http://"+r.Host
	if fromOtherSite || !s.isOwnHost(r.Host) {
		fault := diag.Inputf("this request comes from, or is meant for, another site").
			Fixf("use the address that grundy serve printed")
		refusal(http.StatusForbidden, fault).send(w)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// isOwnHost reports whether a Host header names this server. Any site can point a name of its own at this machine,
// and its pages would then have the server's origin. So a name must be known, while a bare address is safe.
func (s *Server) isOwnHost(host string) bool {
	name, _, err := net.SplitHostPort(host)
	if err != nil { // it has no port
		name = strings.Trim(host, "[]")
	}
	if name == "localhost" || strings.EqualFold(name, s.Host) {
		return true
	}
	address := net.ParseIP(name)
	listensOnAll := net.ParseIP(s.Host).IsUnspecified()
	return address.IsLoopback() || address != nil && listensOnAll
}
