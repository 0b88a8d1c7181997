package web

import (
	"bytes"
	"net/http"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

// reply is a response that is encoded and ready to be sent.
type reply struct {
	status int
	body   []byte
}

func (r reply) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	w.Write(r.body)
}

// replyOf encodes what an operation gave.
func replyOf(response any, err error) reply {
	if err != nil {
		return failure(err)
	}
	var body bytes.Buffer
	if err := api.NewEncoder(&body).Encode(response); err != nil {
		return failure(err)
	}
	return reply{http.StatusOK, body.Bytes()}
}

// failure encodes an operation's error, in the page's words.
func failure(err error) reply {
	fault := inPagesWords(err)
	if fault.Kind == diag.Input {
		return refusal(http.StatusBadRequest, fault)
	}
	// The page cannot raise a limit, but whoever started the server can.
	fault.Fixf("check that play ends, take a smaller position, or start the server with more time or memory")
	return refusal(http.StatusUnprocessableEntity, fault)
}

// errorResponse has the parts of an error that the page lays out by itself.
type errorResponse struct {
	api.ErrorResponse
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
}

func refusal(status int, fault *diag.Error) reply {
	var body bytes.Buffer
	response := errorResponse{api.ErrorOf(fault), fault.Message, append([]string{}, fault.Notes...)}
	api.NewEncoder(&body).Encode(response) // strings and ints, into memory, cannot fail
	return reply{status, body.Bytes()}
}
