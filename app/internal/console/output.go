package console

import (
	"bufio"
	"encoding/json"
)

// object is a JSON object as alternating names and values, which keeps its order.
type object []any

func event(name string, fields ...any) object { return append(object{"event", name}, fields...) }

// output prints one object a line.
type output struct {
	w   *bufio.Writer
	err error
}

func newOutput(w *bufio.Writer) *output { return &output{w: w} }

func (o *output) print(fields object) {
	text := []byte{'{'}
	for i, field := range fields {
		encoded, err := json.Marshal(field)
		if err != nil {
			o.err = err
			return
		}
		text = append(append(text, encoded...), ":,"[i%2])
	}
	text[len(text)-1] = '}'
	_, _ = o.w.Write(append(text, '\n')) // flush reports the error
}

func (o *output) flush() error {
	if o.err != nil {
		return o.err
	}
	return o.w.Flush()
}
