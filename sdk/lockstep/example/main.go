// Lamps is a race round a ring of 32 cells. Given a profile, it plays online.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

type game struct {
	lamp          byte
	key, x, score [4]byte
}

func (g *game) Initialize(setup lockstep.Setup) { g.lamp = byte(setup.Seed) | 16 }
func (g *game) SetInput(in lockstep.Inputs)     { copy(g.key[:], in.Data) }

func (g *game) Update() {
	for seat, key := range g.key {
		switch key {
		case 'a':
			g.x[seat]--
		case 'd':
			g.x[seat]++
		}
		if key != 0 && g.x[seat]%32 == g.lamp%32 {
			g.lamp, g.score[seat] = g.lamp*13+7, g.score[seat]+1
		}
	}
}

func (g *game) Save(dst []byte) []byte {
	return append(append(append(dst, g.lamp), g.x[:]...), g.score[:]...)
}

func (g *game) Load(data []byte) error {
	if len(data) != 9 {
		return fmt.Errorf("it has %d bytes, not 9", len(data))
	}
	g.lamp, g.x, g.score = data[0], [4]byte(data[1:]), [4]byte(data[5:])
	return nil
}

func (g *game) draw() string {
	ring := bytes.Repeat([]byte("."), 32)
	ring[g.lamp%32] = '*'
	for seat, x := range g.x {
		ring[x%32] = '1' + byte(seat)
	}
	return fmt.Sprintf("%s %v", ring, g.score)
}

func open(config lockstep.Config[*game]) (*lockstep.Session[*game], error) {
	if len(os.Args) < 2 {
		return lockstep.Local(config, lockstep.Setup{InputSize: 1, TickRate: 10})
	}
	config.OnEvent = func(event coop.Event) {
		if refused, ok := event.(*coop.Refused); ok {
			log.Fatal(refused.Reason)
		}
	}
	return lockstep.Online(must(coop.Dial(coop.Config{Profile: must(coop.LoadProfile(os.Args[1]))})), config)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	session := must(open(lockstep.Config[*game]{New: func() *game { return new(game) }}))
	typed, input, shown := make(chan string), []byte{0}, ""
	go func() {
		for word := ""; ; typed <- word {
			if _, err := fmt.Scan(&word); err != nil {
				return
			}
		}
	}()
	for {
		select {
		case word := <-typed:
			input[0] = word[0]
		case <-time.After(time.Second / 60):
		}
		must(session.Frame(input))
		if session.Status().Phase.Drawable() && session.Predicted().draw() != shown {
			shown = session.Predicted().draw()
			fmt.Println(shown)
		}
	}
}
