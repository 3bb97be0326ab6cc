package lockstep

import (
	"reflect"
	"testing"
	"time"
)

// guns is a table that a game only reads.
var guns = [][]int{{1}, {9}}

// convoy's prediction leaves slices that point where a copy must not write.
type convoy struct {
	gun     []int
	routes  [][]int
	pressed bool
}

func (c *convoy) Initialize(Setup)   { c.gun, c.routes = guns[0], [][]int{{1}, {2}, {3}} }
func (c *convoy) SetInput(in Inputs) { c.pressed = in.Data[0] != 0 }

func (c *convoy) Update() {
	if c.pressed {
		c.gun, c.routes = guns[1], append(c.routes[:0], c.routes[1:]...)
	}
}

func TestAWrongGuessLeavesNoTrace(t *testing.T) {
	s, err := Local(Config[*convoy]{
		New: func() *convoy { return &convoy{} }, Now: func() time.Time { return time.Unix(1, 0) },
	}, Setup{InputSize: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []byte{1, 0} { // released before a tick has taken it
		if _, err := s.Frame([]byte{key}); err != nil {
			t.Fatal(err)
		}
	}
	if guns[1][0] != 9 {
		t.Errorf("the copy wrote into a table: %v", guns)
	}
	if !reflect.DeepEqual(s.Predicted(), s.Master()) {
		t.Errorf("predicted %v from %v", s.Predicted(), s.Master())
	}
}
