// Command tally is a tiny lockstep game that builds for a PC and for a browser.
//
//	tally lead|follow|return HOST
//
// The leader invites whoever comes and starts. Both print the checksum after 60
// ticks in which both have played, and play on until they are stopped.
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

const (
	rules    = "id = 'tally'\nmode = 'lockstep'\nteam_size = 2\n[lockstep]\ntick_rate = 60\ninput_size = 1\npolicy = 'wait'\n"
	together = 60
)

// tally mixes every input into one number, and counts the ticks in which both seats gave one.
type tally struct {
	mix, both uint64
	inputs    [2]byte
}

func (t *tally) Initialize(setup lockstep.Setup) { t.mix = setup.Seed }
func (t *tally) SetInput(in lockstep.Inputs)     { copy(t.inputs[:], in.Data) }

func (t *tally) Update() {
	t.mix = t.mix*6364136223846793005 + uint64(binary.BigEndian.Uint16(t.inputs[:]))
	if t.inputs[0] != 0 && t.inputs[1] != 0 {
		t.both++
	}
}

func (t *tally) Save(dst []byte) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(dst, t.mix), t.both)
}

func (t *tally) Load(data []byte) error {
	if len(data) != 16 {
		return errors.New("wrong size")
	}
	t.mix, t.both = binary.BigEndian.Uint64(data), binary.BigEndian.Uint64(data[8:])
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	role := os.Args[1]
	client := must(coop.Dial(coop.Config{Host: os.Args[2], Name: role, Profile: must(coop.ParseProfile([]byte(rules)))}))
	summed := false
	session := must(lockstep.Online(client, lockstep.Config[*tally]{
		New:     func() *tally { return new(tally) },
		OnEvent: func(event coop.Event) { gather(client, role, event) },
		OnTick: func(in lockstep.Inputs, master *tally) {
			if master.both == together && !summed {
				summed = true
				fmt.Printf("tick %d checksum %016x\n", in.Tick, lockstep.Checksum(master))
			}
		},
	}))
	for range time.Tick(time.Second / 60) {
		must(session.Frame([]byte{byte(1 + rand.IntN(255))}))
		if status := session.Status(); status.Desyncs > 0 {
			log.Fatalf("diverged: %+v", status)
		}
	}
}

var invited bool

// gather takes the lobby to a hunt of two.
func gather(client *coop.Client, role string, event coop.Event) {
	status := client.Status()
	switch e := event.(type) {
	case *coop.Refused:
		log.Fatal(e.Reason)
	case *coop.Connected:
		if e.SameLink {
			return
		}
		fmt.Printf("player %s over TCP: %t\n", status.Self, status.OverTCP)
		if role == "lead" {
			client.CreateTeam("", nil)
		}
	case *coop.Invited:
		client.AnswerInvitation(0, true)
	case *coop.LobbyChanged, *coop.TeamChanged:
		team, joined := client.Team()
		if !joined || team.Hunting {
			return
		}
		ready := 0
		for _, member := range team.Members {
			if member.Ready {
				ready++
			} else if member.Key == status.Self && len(team.Members) == 2 {
				client.SetReady(true, "")
			}
		}
		if role == "lead" && ready == 2 {
			client.Start()
		}
		for _, player := range client.Players() {
			if role == "lead" && len(team.Members) == 1 && player.Key != status.Self && !invited {
				invited = true
				client.Invite(player.Key)
			}
		}
	}
}
