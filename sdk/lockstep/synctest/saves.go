package synctest

import (
	"bytes"
	"fmt"

	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// saves has a newcomer load the master's state before every tick, and play that tick.
func (c *checker[G]) saves() error {
	master := c.newGame()
	if _, ok := any(master).(lockstep.Saver); !ok {
		return c.halfASaver(master)
	}
	for c.tick = 0; c.tick < c.Ticks; c.tick++ {
		data := saver(master).Save(nil)
		if !bytes.Equal(saver(master).Save([]byte{1}), append([]byte{1}, data...)) {
			return c.fault(UnstableSave, "a second Save of one state gave other bytes, or dropped those before them")
		}
		if err := c.onCourse(UnstableSave, master, c.tick-1); err != nil {
			return err
		}
		newcomer := c.newGame()
		if err := saver(newcomer).Load(bytes.Clone(data)); err != nil {
			return c.fault(IncompleteSave, "Load refused what Save wrote: "+err.Error())
		}
		again := saver(newcomer).Save(nil)
		// A save may lack what SetInput is about to replace.
		master.SetInput(c.inputsOf(c.tick))
		newcomer.SetInput(c.inputsOf(c.tick))
		if err := c.same(IncompleteSave, master, newcomer); err != nil {
			return err
		}
		if !bytes.Equal(again, data) {
			return c.fault(UnstableSave, "the loaded game saves other bytes")
		}
		master.Update()
		newcomer.Update()
		if err := c.onCourse(IncompleteSave, newcomer, c.tick); err != nil {
			return err
		}
	}
	// A teammate's state may be anything. Load may refuse these, but must not panic.
	c.tick--
	data := saver(master).Save(nil)
	for _, size := range []int{0, len(data) / 2, max(len(data)-1, 0)} {
		_ = saver(c.newGame()).Load(bytes.Clone(data[:size])[:size:size])
	}
	return nil
}

func saver(game any) lockstep.Saver { return game.(lockstep.Saver) }

// halfASaver catches a game that would silently go without checksums and late join.
func (c *checker[G]) halfASaver(game any) error {
	_, saves := game.(interface{ Save([]byte) []byte })
	_, loads := game.(interface{ Load([]byte) error })
	if saves || loads {
		return c.fault(IncompleteSave, fmt.Sprintf("%T has only one of the two methods of lockstep.Saver", game))
	}
	return nil
}
