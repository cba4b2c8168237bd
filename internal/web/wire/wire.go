package wire

import (
	"encoding/json"
	"errors"

	"github.com/kingmaker/kingmaker/internal/web/fault"
)

// A Failure is the body of a refused request.
type Failure struct {
	Error *fault.Error `json:"error"`
}

// A Reply answers a message to a table.
type Reply struct {
	Type   string       `json:"type"`
	ID     int64        `json:"id"`
	Result any          `json:"result,omitempty"`
	Error  *fault.Error `json:"error,omitempty"`
}

// Answer is the reply to the message with an id: its result, unless there is an error.
func Answer(id int64, result any, err error) []byte {
	if err != nil {
		return Encode(Reply{Type: "error", ID: id, Error: fault.Of(err)})
	}
	return Encode(Reply{Type: "reply", ID: id, Result: result})
}

// Decode reads what a client has sent, and names the key that is wrong.
func Decode(content []byte, into any) error {
	err := json.Unmarshal(content, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fault.BadRequest.Because("%s cannot be a %.40s", wrong.Field, wrong.Value)
	} else if err != nil {
		return fault.BadRequest.Because("this is not a JSON object")
	}
	return nil
}

// Encode is for our own types, which JSON can always hold.
func Encode(message any) []byte {
	content, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return content
}
