package web

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"github.com/kingmaker/kingmaker/internal/web/fault"
	"github.com/kingmaker/kingmaker/internal/web/wire"
)

// An api is a route that answers in JSON.
type api func(r *http.Request) (any, error)

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if result, err := a(r); err != nil {
		refuse(w, err)
	} else {
		answer(w, http.StatusOK, result)
	}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

func refuse(w http.ResponseWriter, err error) {
	e, status := fault.Of(err), http.StatusBadRequest
	switch e.Code {
	case fault.Forbidden, fault.WrongPassword, fault.NotAllowed:
		status = http.StatusForbidden
	case fault.NotFound:
		status = http.StatusNotFound
	case fault.NameTaken, fault.RoomFull:
		status = http.StatusConflict
	case fault.TooLarge:
		status = http.StatusRequestEntityTooLarge
	case fault.TooFast, fault.TooManyGuesses:
		status = http.StatusTooManyRequests
		seconds, _ := e.Params["seconds"].(int)
		w.Header().Set("Retry-After", strconv.Itoa(max(1, seconds)))
	case fault.ServerFull:
		status = http.StatusServiceUnavailable
	case fault.StorageFailed:
		status = http.StatusInternalServerError
	}
	answer(w, status, wire.Failure{Error: e})
}

func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	if len(body) > maxBody {
		return fault.TooLarge.Because("the limit is %d bytes", maxBody).With("limit", maxBody)
	} else if err != nil {
		return err
	}
	return wire.Decode(body, into)
}
