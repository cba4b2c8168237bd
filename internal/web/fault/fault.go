// Package fault holds the errors that the web server sends, as codes that the page
// translates.
package fault

import (
	"errors"
	"fmt"

	"github.com/kingmaker/kingmaker/internal/impossible"
)

// A Code names a kind of failure. Package wire says what each means.
type Code string

// The codes.
const (
	BadRequest     Code = "bad-request"
	TooLarge       Code = "too-large"
	TooFast        Code = "too-fast"
	Forbidden      Code = "forbidden"
	NotFound       Code = "not-found"
	UnknownGame    Code = "unknown-game"
	UnknownBot     Code = "unknown-bot"
	BadPosition    Code = "bad-position"
	BadFile        Code = "bad-file"
	WhichGame      Code = "which-game"
	WhichEncoding  Code = "which-encoding"
	BadName        Code = "bad-name"
	NameTaken      Code = "name-taken"
	WrongPassword  Code = "wrong-password"
	TooManyGuesses Code = "too-many-guesses"
	BadToken       Code = "bad-token"
	ServerFull     Code = "server-full"
	RoomFull       Code = "room-full"
	Stale          Code = "stale"
	NotYourTurn    Code = "not-your-turn"
	IllegalMove    Code = "illegal-move"
	GameOver       Code = "game-over"
	NotAllowed     Code = "not-allowed"
	SeatTaken      Code = "seat-taken"
	NothingToDo    Code = "nothing-to-do"
	HintsOff       Code = "hints-off"
	NoModel        Code = "no-model"
	Cancelled      Code = "cancelled"
	BotFailed      Code = "bot-failed"
	StorageFailed  Code = "storage-failed"
)

// An Error is a code, with what the client needs to explain it.
type Error struct {
	Code Code `json:"code"`
	// Reason is the code for why a position is impossible, if its game has one.
	Reason string         `json:"reason,omitempty"`
	Params map[string]any `json:"params,omitempty"`
	// Detail is English. It never holds a path of the server's.
	Detail string `json:"detail,omitempty"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s", e.Code, e.Detail) }

// Because is the code with a detail, made as by fmt.Sprintf.
func (c Code) Because(format string, args ...any) *Error {
	return &Error{Code: c, Detail: fmt.Sprintf(format, args...)}
}

// With sets the error's parameter.
func (e *Error) With(name string, value any) *Error {
	e.Params = map[string]any{name: value}
	return e
}

// OfPosition is the error for a position that a game's rules have refused.
func OfPosition(err error) *Error {
	e := BadPosition.Because("%.300v", err)
	if why, ok := errors.AsType[*impossible.Error](err); ok {
		e.Reason, e.Params = why.Code, why.Params
	}
	return e
}

// OfStorage is the error, if any, for a thing that could not be stored. Its cause may name a path, and so goes only to warn.
func OfStorage(err error, thing string, warn func(error)) error {
	if _, told := errors.AsType[*Error](err); told || err == nil {
		return err
	}
	warn(fmt.Errorf("cannot store a %s: %w", thing, err))
	return StorageFailed.Because("the %s cannot be stored; the server's output says why", thing)
}

// Of returns the Error in err. Any other error is the client's bad request.
func Of(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return BadRequest.Because("%v", err)
}
