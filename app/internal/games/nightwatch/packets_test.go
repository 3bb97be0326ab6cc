package nightwatch

import (
	"bytes"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/slots"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// Whatever parses must encode to the same bytes, and be safe to play and to inherit.
func FuzzPackets(f *testing.F) {
	belfry := newArea(level.ByID(level.Belfry))
	belfry.shots = []shot{{7, level.Centre(3, 4), -2}}
	f.Add(encodeHorde(12.5, belfry.horde()))
	f.Add(encodeHorde(1, horde{enemies: []stance{{id: level.BossID, doing: attacking, move: 200}, {id: 77}}}))
	f.Add(encodeHunter(3, figure{level.Centre(5, 6), -1, poseDodge, 0.5}))
	f.Add(encodeGreeting(5))
	f.Add([]byte{})
	g := playAlone(f, slots.Memory("Ann", 0), level.Belfry)
	f.Fuzz(func(t *testing.T, data []byte) {
		if sent, h, ok := decodeHorde(data); ok && !bytes.Equal(encodeHorde(sent, h), data) {
			t.Errorf("enemies %+v encode differently", h)
		}
		if sent, h, ok := decodeHunter(data); ok && !bytes.Equal(encodeHunter(sent, h), data) {
			t.Errorf("hunter %+v encodes differently", h)
		}
		if look, ok := decodeGreeting(data); ok && !bytes.Equal(encodeGreeting(look), data) {
			t.Errorf("look %d encodes differently", look)
		}
		g.area = nil
		g.begin(level.Belfry)
		g.team.mates = []*mate{{seat: 1, onMap: level.Belfry}}
		for channel := range 3 {
			g.handle(&coop.Packet{From: 1, Channel: channel, Data: data})
		}
		g.area.follow(0.2)
		g.handle(&coop.OwnerChanged{Map: level.Belfry, EnemyState: data})
		g.wait(0.1)
		g.Frame()
	})
}

func TestTheProfileFitsTheMaps(t *testing.T) {
	rules := Profile()
	for _, l := range level.All() {
		h := newArea(l).horde()
		h.shots = make([]shot, maxShots)
		if size := len(encodeHorde(0, h)); size > rules.MaxPacket {
			t.Errorf("%s needs a packet of %d bytes", l.Name, size)
		}
		if !bytes.Contains(profileText, []byte(l.Name)) {
			t.Errorf("the profile does not name %s", l.Name)
		}
		for _, p := range l.Props {
			if (rules.FlagScope(p.Flag) == coop.ScopeCharacter) != (p.Kind == "npc") {
				t.Errorf("%s: the flag of %s has the wrong scope", l.Name, p.ID)
			}
		}
	}
}
