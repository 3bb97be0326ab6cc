package nightwatch

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
)

// A hunter and an enemy walk in a circle for a minute. Their packets take 100 ms,
// give or take 20, and 2% are lost on each of the two links that they cross.
func TestMotionIsSmoothOnALossyLink(t *testing.T) {
	const dt, radius = 1.0 / 60, 5.0
	place := func(now float64) level.Vec {
		return level.Centre(20, 20).Add(level.Heading(now * walkSpeed / radius).Scale(radius))
	}
	type packet struct {
		due           float64
		hunter, horde []byte
	}
	for seed := range uint64(3) {
		chance := rand.New(rand.NewPCG(seed, 6))
		m, a := &mate{}, newArea(level.ByID(level.Streets))
		var wire []packet
		var last [2]level.Vec
		var lost int
		var uneven, late float64
		for frame := range 3600 {
			now := float64(frame) * dt
			if clock := 500 + now*1.001; frame%3 == 0 && chance.Float64() > 0.02 && chance.Float64() > 0.02 {
				wire = append(wire, packet{
					now + 0.08 + 0.04*chance.Float64(), encodeHunter(clock, figure{at: place(now)}),
					encodeHorde(clock, horde{enemies: []stance{{id: 1, at: place(now)}}}),
				})
			} else if frame%3 == 0 {
				lost++
			}
			for ; len(wire) > 0 && wire[0].due <= now; wire = wire[1:] {
				sent, f, _ := decodeHunter(wire[0].hunter)
				m.track.add(sent, f)
				sent, h, _ := decodeHorde(wire[0].horde)
				a.track.add(sent, h)
			}
			m.advance(dt)
			a.follow(dt)
			for i, at := range []level.Vec{m.at, a.enemy(1).at} {
				if now > 1 {
					uneven = max(uneven, math.Abs(at.Dist(last[i])/(walkSpeed*dt)-1))
					late = max(late, at.Dist(place(now))/walkSpeed)
				}
				last[i] = at
			}
		}
		t.Logf("seed %d: %d lost; a frame's step is within %.0f%% of true, and at most %.0f ms late", seed, lost, uneven*100, late*1000)
		if lost < 20 || uneven > 0.25 || late > 0.27 {
			t.Fail()
		}
	}
}

func TestATrackStopsInSilenceAndFollowsANewClock(t *testing.T) {
	m := &mate{}
	m.track.add(100, figure{at: level.Vec{X: 1}})
	m.track.add(100.05, figure{at: level.Vec{X: 1.2}})
	for range 100 {
		m.advance(0.05)
	}
	if math.Abs(m.at.X-1.6) > 0.01 {
		t.Errorf("after a long silence the hunter is at %v", m.at)
	}
	m.track.add(1, figure{at: level.Vec{X: 9}})
	if m.advance(0.05); m.at.X != 9 {
		t.Errorf("after a restart the hunter is at %v", m.at)
	}
}
