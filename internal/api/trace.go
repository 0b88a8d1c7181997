package api

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// TraceRequest asks what some code does in Grundy's Python, for a front to compare with another Python.
type TraceRequest struct {
	Source     string `json:"source"`     // a module, which runs afresh
	Expression string `json:"expression"` // an iterable, which sees the module's globals
}

// TraceResponse has the items as text, as far as they could be had.
type TraceResponse struct {
	Items   []string       `json:"items"`
	Stopped *ErrorResponse `json:"stopped,omitzero"` // why there are no more, unless the iterable has ended
}

// A trace may meet a position that only a proof can answer for, so it gives up early.
const (
	traceTime   = 2 * time.Second
	traceMemory = 128 << 20
)

// Trace runs a module, and then goes through an iterable. It needs no open game, and changes none.
func Trace(ctx context.Context, request TraceRequest) (*TraceResponse, error) {
	program, err := eval.Compile(SourceName, []byte(request.Source))
	if err != nil {
		return nil, err
	}
	limits := machine.WithDefaults(game.Limits{Memory: traceMemory})
	module, err := program.Run(ctx, eval.Config{Libraries: grundymod.Libraries(), Limits: limits})
	if err != nil {
		return nil, err
	}
	iterable, err := module.Lambda("the trace", request.Expression, nil, nil)
	if err != nil {
		return nil, err
	}
	brief, cancel := context.WithTimeout(ctx, traceTime)
	defer cancel()
	module.SetContext(brief)
	response := &TraceResponse{Items: []string{}}
	err = module.Try(func(t *eval.Thread) {
		t.Each(t.Call(iterable), func(item eval.Value) bool {
			response.Items = append(response.Items, t.Str(item))
			return true
		})
	})
	if err != nil {
		response.Stopped = new(ErrorOf(err))
	}
	return response, ctx.Err()
}
