package console

import (
	"bufio"
	"bytes"
	"encoding/json"
	"testing"
)

// Any line is blank, runnable, or answered with one line of valid JSON.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"", "send 6 aB", "flag 7 maybe", "invite Ann Lee", "hp 1 2 boss", "\"\xff\n", "take 99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cmd := parse(line{text: text})
		if cmd == nil || cmd.done == nil && cmd.run != nil {
			return
		}
		var printed bytes.Buffer
		out := newOutput(bufio.NewWriter(&printed))
		out.print(cmd.done)
		var done struct{ Event, Reason string }
		if out.flush() != nil || json.Unmarshal(printed.Bytes(), &done) != nil || done.Reason == "" || bytes.Count(printed.Bytes(), []byte("\n")) != 1 {
			t.Fatalf("%q gave %q", text, printed.String())
		}
	})
}
