package web

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

const (
	mostAtOnce = 8                  // requests at work
	mostWait   = 3 * time.Second    // of a request for its turn
	mostBytes  = 2 * syntax.MaxSize // of a request's body
	// timeToStop is how long work has, past its limit, to stop by itself and say where it was.
	timeToStop = 500 * time.Millisecond
)

// post answers a request, within its time whatever the work does.
func (s *Server) post(w http.ResponseWriter, r *http.Request, do operation) {
	var body request
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); err != nil {
		unreadable(err).send(w)
		return
	}
	select {
	case s.slots <- struct{}{}:
	case <-r.Context().Done():
		return
	case <-time.After(mostWait):
		busy := diag.Limitf("the server is busy with %d other requests", mostAtOnce).Fixf("try again in a moment")
		refusal(http.StatusServiceUnavailable, busy).send(w)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()

	// Some work cannot be stopped, such as writing a huge number in decimal, so it has a goroutine of its own.
	// It keeps its slot until it ends, which bounds how much of it can pile up.
	done := make(chan reply, 1)
	go func() {
		defer func() { <-s.slots }()
		done <- work(ctx, do, body)
	}()
	select {
	case finished := <-done:
		finished.send(w)
	case <-time.After(s.Timeout + timeToStop):
		failure(context.DeadlineExceeded).send(w)
	}
}

func unreadable(err error) reply {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status = http.StatusRequestEntityTooLarge
	}
	fault := diag.Inputf("the request cannot be read: %v", err).Fixf("send one JSON object of at most 2 MiB")
	return refusal(status, fault)
}

// operation answers a request.
type operation func(ctx context.Context, body request) reply

// work does an operation, and survives its panic.
func work(ctx context.Context, do operation, body request) (result reply) {
	// Package http survives a panic only in the handler's own goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic in a request: %v\n%s", cause, debug.Stack())
			fault := diag.Inputf("Grundy failed: %v", cause).Fixf("please report this")
			result = refusal(http.StatusInternalServerError, fault)
		}
	}()
	return do(ctx, body)
}

// withGame gives the operation that opens a request's game, asks it, and encodes the response.
func (s *Server) withGame(route route) operation {
	return func(ctx context.Context, body request) reply {
		g, err := s.open(ctx, body)
		if err != nil {
			return failure(err)
		}
		defer g.Close()
		return replyOf(route(s, ctx, g, body))
	}
}
