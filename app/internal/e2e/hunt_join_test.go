package e2e

import (
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// largeWorld is the most flags that a profile can allow.
const largeWorld = 250_000

// The leader and the joiner are SDK clients in this process: a console can
// neither offer so large a world nor say when one has arrived.
func BenchmarkJoinLargeWorld(b *testing.B) {
	rules, err := coop.LoadProfile("bloodborne")
	if err != nil {
		b.Fatal(err)
	}
	for _, layout := range []string{"neighbouring", "scattered"} {
		b.Run(layout, func(b *testing.B) {
			flags := worldFlags(rules, layout == "scattered")
			server := rig.Serve(b)
			ann, bo, cy := trio(b, server)
			ann.Stop()
			cy.Stop()
			offer(b, dialAs(b, server, ann, rules), flags)
			bo.OK("place 1")
			stream(b, bo)
			var worlds, pauses []time.Duration
			for b.Loop() {
				began := time.Now()
				joiner := dialAs(b, server, cy, rules)
				loaded, pause := watchJoin(b, joiner)
				worlds, pauses = append(worlds, loaded.Sub(began)), append(pauses, pause)
				if !slices.Equal(joiner.World().Flags(), flags) {
					b.Fatal("the joiner has another world")
				}
				joiner.Close()
			}
			report(b, "world", worlds)
			report(b, "pause", pauses)
		})
	}
}

func worldFlags(rules *coop.Profile, scattered bool) []uint32 {
	random := rand.New(rand.NewPCG(1, 2))
	flags := map[uint32]bool{}
	for id := uint32(0); len(flags) < largeWorld; id++ {
		if scattered {
			id = random.Uint32N(profile.MaxFlag)
		}
		if rules.FlagScope(id) == profile.ScopeWorld {
			flags[id] = true
		}
	}
	return slices.Sorted(maps.Keys(flags))
}

// dialAs connects as the player of a console that has stopped.
func dialAs(b *testing.B, server *rig.Server, player *rig.Console, rules *coop.Profile) *coop.Client {
	folder, err := home.Open(player.Dir)
	if err != nil {
		b.Fatal(err)
	}
	client, err := coop.Dial(coop.Config{Host: server.Link, Home: folder, Profile: rules, Listen: "127.0.0.1:0"})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(client.Close)
	return client
}

// pollUntil hands each event to last, as soon as it comes, until that returns true.
func pollUntil(b *testing.B, client *coop.Client, last func(coop.Event) bool) {
	for patience := time.After(rig.Patience); ; {
		for event := range client.Events() {
			if last(event) {
				return
			}
		}
		client.Flush()
		select {
		case <-client.Wake():
		case <-time.After(packetEvery):
		case <-patience:
			b.Fatal("gave up waiting for an event")
		}
	}
}

func offer(b *testing.B, leader *coop.Client, flags []uint32) {
	defer leader.Close()
	pollUntil(b, leader, func(event coop.Event) bool {
		if _, started := event.(*coop.Started); started {
			if err := leader.OfferProgress(coop.Progress{Flags: flags}); err != nil {
				b.Fatal(err)
			}
		}
		_, loaded := event.(*coop.WorldLoaded)
		return loaded && leader.World().Totals().Flags == len(flags)
	})
}

// watchJoin returns when the world came, and the longest wait for a packet from
// Started until the first packet after the world.
func watchJoin(b *testing.B, joiner *coop.Client) (loaded time.Time, pause time.Duration) {
	var heard time.Time
	var previous uint32
	pollUntil(b, joiner, func(event coop.Event) bool {
		switch e := event.(type) {
		case *coop.Started:
			heard = time.Now()
		case *coop.WorldLoaded:
			loaded = time.Now()
		case *coop.Packet:
			n := binary.BigEndian.Uint32(e.Data)
			if previous != 0 && n != previous+1 {
				b.Fatalf("packet %d followed %d", n, previous)
			}
			previous, pause, heard = n, max(pause, time.Since(heard)), time.Now()
			return !loaded.IsZero()
		}
		return false
	})
	return loaded, pause
}
