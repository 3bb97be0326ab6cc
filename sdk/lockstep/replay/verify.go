package replay

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// DivergenceError names the first tick whose result was not the recorded one.
type DivergenceError struct {
	Tick int
	// Start says that the state was wrong before that tick, which is the first, had run.
	Start              bool
	Recorded, Computed uint64
}

func (e *DivergenceError) Error() string {
	when := "at"
	if e.Start {
		when = "before"
	}
	return fmt.Sprintf("replay: the game diverges %s tick %d: its checksum is %016x, and %016x was recorded",
		when, e.Tick, e.Computed, e.Recorded)
}

// Start initializes a new game, and loads the state that the replay begins with.
func (r *Replay) Start(game Game) error {
	setup := r.Setup
	setup.Settings = bytes.Clone(setup.Settings)
	game.Initialize(setup)
	if r.First > 0 {
		if err := game.Load(bytes.Clone(r.state)); err != nil {
			return fmt.Errorf("replay: the game refuses the starting state: %w", err)
		}
	}
	if sum := lockstep.Checksum(game); sum != r.startSum {
		return &DivergenceError{Tick: r.First, Start: true, Recorded: r.startSum, Computed: sum}
	}
	return nil
}

// Inputs yields each tick's inputs, and the checksum that was recorded after it.
func (r *Replay) Inputs() iter.Seq2[lockstep.Inputs, uint64] {
	return func(yield func(lockstep.Inputs, uint64) bool) {
		format := r.format()
		row := format.NewRow()
		for tick, rest := r.First, r.records; len(rest) > 0; tick++ {
			delta, after, _ := format.Cut(rest)
			format.Apply(&row, delta)
			inputs := lockstep.Inputs{Tick: tick, Present: row.Present, Size: format.Size, Data: row.Data}
			if !yield(inputs, binary.LittleEndian.Uint64(after)) {
				return
			}
			rest = after[8:]
		}
	}
}

// Verify plays the replay on a new game and returns the last checksum. It stops
// with a *DivergenceError at the first tick that differs. The caller has chosen
// the game, by Header.Game.
//
// dump, if not nil, is given the game after each tick, that one included. The Write
// methods of package dump fit.
func (r *Replay) Verify(game Game, dump func(tick int, state any) error) (checksum uint64, err error) {
	if err := r.Start(game); err != nil {
		return 0, err
	}
	checksum = r.startSum
	var state []byte
	for inputs, recorded := range r.Inputs() {
		game.SetInput(inputs)
		game.Update()
		if dump != nil {
			if err := dump(inputs.Tick, game); err != nil {
				return 0, err
			}
		}
		state = game.Save(state[:0])
		if checksum = xxhash.Sum64(state); checksum != recorded {
			return checksum, &DivergenceError{Tick: inputs.Tick, Recorded: recorded, Computed: checksum}
		}
	}
	return checksum, nil
}
