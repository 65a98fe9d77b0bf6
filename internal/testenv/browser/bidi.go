package browser

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/net/websocket"
)

// bidiOrigin is who we say we are when we connect. Firefox must be told to let it in.
const bidiOrigin = "http://127.0.0.1"

type object = map[string]any

// bidi speaks WebDriver BiDi, one command at a time. Events are read while a command waits for its answer.
type bidi struct {
	socket  *websocket.Conn
	lastID  int
	onEvent func(method string, params json.RawMessage)
}

// call decodes the answer into result, unless that is nil.
func (b *bidi) call(ctx context.Context, method string, params object, result any) error {
	deadline, _ := ctx.Deadline()
	if err := b.socket.SetDeadline(deadline); err != nil {
		return err
	}
	b.lastID++
	if err := websocket.JSON.Send(b.socket, object{"id": b.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			ID                           int
			Type, Method, Error, Message string
			Params, Result               json.RawMessage
		}
		if err := websocket.JSON.Receive(b.socket, &message); err != nil {
			return err
		}
		switch {
		case message.Type == "event":
			b.onEvent(message.Method, message.Params)
		case message.ID != b.lastID: // the answer to a command that was given up
		case message.Type == "error":
			return fmt.Errorf("%s: %s", message.Error, message.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
}
