package control

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

// Stream is the result of a Verb that has many. It runs until it returns, which
// it must once send fails or the Verb's context ends.
type Stream func(send func(result any) error)

func (s Stream) serve(w http.ResponseWriter) {
	answers, connection := json.NewEncoder(w), http.NewResponseController(w)
	s(func(result any) error { return errors.Join(answers.Encode(reply{Result: result}), connection.Flush()) })
}

// Follow is Call for a Verb that gives a Stream. It returns nil when the stream
// or its owner ends.
func Follow[T any](ctx context.Context, dir, verb string, args []string, each func(T) error) error {
	return call(ctx, dir, verb, args, func(answers *json.Decoder) error {
		for {
			var result T
			err := decode(answers, &result)
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil
			}
			if err == nil {
				err = each(result)
			}
			if err != nil {
				return err
			}
		}
	})
}
