package synctest

import (
	"bytes"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/fixed"
	"github.com/lamplight-coop/lamplight/sdk/lockstep/internal/inspect"
)

// twins plays two games turn about, so that each disturbs any global of the other's.
func (c *checker[G]) twins() error {
	a, b := c.newGame(), c.newGame()
	for ; c.tick < c.Ticks; c.tick++ {
		if c.tick >= 0 {
			c.step(a)
		}
		// Memory that the two share would look equal once both had run.
		sum := inspect.Sum(a)
		if c.tick >= 0 {
			c.step(b)
		}
		if inspect.Sum(b) != sum {
			if err := c.same(Unrepeatable, a, b); err != nil {
				return err
			}
			return c.sharedByTwins(a, b)
		}
		c.sums = append(c.sums, sum)
	}
	return nil
}

// sharedByTwins names a field of one game that changes when only the other is played.
func (c *checker[G]) sharedByTwins(a, b G) error {
	before := inspect.Fields(a)
	c.step(b)
	if d := inspect.First(before, inspect.Fields(a)); d != nil {
		return c.faultAt(Unrepeatable, d)
	}
	return c.fault(Unrepeatable, "playing one game changed the other")
}

// clock plays with hours between ticks, where the first pass had no time at all.
func (c *checker[G]) clock() error {
	// All the pauses together must stay within the range of a time.Duration.
	const century = 100 * 365 * 24 * time.Hour
	longest := min(48*time.Hour, century/time.Duration(c.Ticks+1))
	random := fixed.NewRand(c.Setup.Seed)
	pause := func() { time.Sleep(time.Duration(random.Uint64() % uint64(longest))) }
	pause()
	game := c.newGame()
	for ; c.tick < c.Ticks; c.tick++ {
		if c.tick >= 0 {
			pause()
			c.step(game)
		}
		if err := c.onCourse(WallClock, game, c.tick); err != nil {
			return err
		}
	}
	return nil
}

// inputs spoils each tick's data as soon as SetInput has returned.
func (c *checker[G]) inputs() error {
	game := c.newGame()
	for c.tick = 0; c.tick < c.Ticks; c.tick++ {
		in := c.inputsOf(c.tick)
		game.SetInput(in)
		if !bytes.Equal(in.Data, c.script[c.tick].Data) {
			return c.fault(MisusedInputs, "the inputs were changed")
		}
		spoil(in.Data)
		game.Update()
		if err := c.onCourse(MisusedInputs, game, c.tick); err != nil {
			return err
		}
	}
	return nil
}

func spoil(data []byte) {
	for i := range data {
		data[i] = ^data[i]
	}
}
