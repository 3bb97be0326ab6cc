package sim

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// dust is a lockstep game in which every input reaches every object in the end.
type dust struct {
	objects int
	seats   []uint32 // where each seat's ship is
	motes   []uint32
	inputs  []uint32
	present uint64
}

func (d *dust) Initialize(setup lockstep.Setup) {
	d.seats, d.inputs, d.motes = make([]uint32, setup.Seats), make([]uint32, setup.Seats), make([]uint32, d.objects)
	for i := range d.motes {
		d.motes[i] = uint32(setup.Seed)*uint32(i+1) + uint32(len(setup.Settings))
	}
}

func (d *dust) SetInput(in lockstep.Inputs) {
	d.present = in.Present
	for seat := range d.inputs {
		d.inputs[seat] = uint32(binary.LittleEndian.Uint16(in.Of(seat)))
	}
}

func (d *dust) FastForward() {
	for seat, input := range d.inputs {
		d.seats[seat] += input
	}
}

func (d *dust) Update() {
	d.FastForward()
	carry := uint32(d.present) ^ uint32(d.present>>32)
	for _, ship := range d.seats {
		carry = carry*31 + ship
	}
	for i, mote := range d.motes {
		carry = carry>>3 + mote*1664525 + 1013904223
		d.motes[i] = carry
	}
}

func (d *dust) Copy(from *dust, _ uint64) { copy(d.seats, from.seats) }

func (d *dust) Save(dst []byte) []byte {
	dst, _ = binary.Append(dst, binary.LittleEndian, d.seats)
	dst, _ = binary.Append(dst, binary.LittleEndian, d.motes)
	return dst
}

func (d *dust) Load(data []byte) error {
	if len(data) != 4*(len(d.seats)+len(d.motes)) {
		return errors.New("wrong size")
	}
	n, _ := binary.Decode(data, binary.LittleEndian, d.seats)
	_, err := binary.Decode(data[n:], binary.LittleEndian, d.motes)
	return err
}

// table is a team that plays dust. It fails the test if any two masters, of any
// process that ever ran, are given different inputs for one tick.
type table struct {
	*evening
	rules   *coop.Profile
	objects int
	members []*ship
	issued  map[int]string
	// sumAt is the tick before which each ship notes its checksum.
	sumAt int
}

// ship is a process that plays at 60 frames a second.
type ship struct {
	*player
	session  *lockstep.Session[*dust]
	inputs   [][]byte
	restless bool // changes its input five times a second
	sum      uint64
	onTick   func(lockstep.Inputs, *dust)
}

func newTable(e *evening, seats int, policy string) *table {
	rules, err := coop.ParseProfile(fmt.Appendf(nil, "id='dust'\nmode='lockstep'\nteam_size=%d\n[lockstep]\npolicy='%s'", seats, policy))
	e.must(err)
	return &table{evening: e, rules: rules, objects: 100, issued: map[int]string{}}
}

// enlist adds a member to the team, with no session yet.
func (t *table) enlist() *player {
	p := t.launch(t.newIdentity(), coop.Config{Name: fmt.Sprint("p", len(t.members)), Profile: t.rules}).connected()
	if len(t.members) == 0 {
		p.ok(p.CreateTeam("", nil))
	} else {
		t.members[0].ok(t.members[0].Invite(p.identity.Public))
		p.ok(p.AnswerInvitation(0, true))
	}
	p.ok(p.SetReady(true, ""))
	return p
}

func (t *table) add(config lockstep.Config[*dust]) *ship {
	s := t.fly(t.enlist(), config)
	t.members = append(t.members, s)
	return s
}

// start has so many more members join, and plays until every one has ticks.
func (t *table) start(members int) *table {
	for range members {
		t.add(lockstep.Config[*dust]{})
	}
	t.members[0].ok(t.members[0].StartWith([]byte("hard")))
	t.until("everyone plays", func() bool { return t.slowest() > 0 })
	return t
}

func (t *table) fly(p *player, config lockstep.Config[*dust]) *ship {
	s := &ship{player: p, restless: true}
	config.New = func() *dust { return &dust{objects: t.objects} }
	config.OnEvent = func(event coop.Event) {
		if done, ok := event.(*coop.Done); ok {
			p.done[done.Request] = done
		}
	}
	config.OnTick = func(in lockstep.Inputs, master *dust) {
		row := string(binary.LittleEndian.AppendUint64(in.Data[:len(in.Data):len(in.Data)], in.Present))
		if first, ok := t.issued[in.Tick]; ok && first != row {
			t.t.Fatalf("tick %d was issued as %x and as %x", in.Tick, first, row)
		}
		t.issued[in.Tick] = row
		if s.onTick != nil {
			s.onTick(in, master)
		}
		if in.Tick+1 == t.sumAt {
			s.sum = lockstep.Checksum(master)
		}
	}
	var err error
	s.session, err = lockstep.Online(p.Client, config)
	t.must(err)
	for i := 0; i < max(config.Seats, 1) && !config.Watch; i++ {
		s.inputs = append(s.inputs, make([]byte, 2))
	}
	hands, frames := rand.New(rand.NewPCG(t.rand.Uint64(), 0)), t.rand.IntN(12)
	var frame func()
	frame = func() {
		if p.dead {
			return
		}
		t.net.After(time.Second/60, frame)
		if frames++; frames%12 == 0 && s.restless {
			for _, input := range s.inputs {
				binary.LittleEndian.PutUint16(input, uint16(hands.Uint32()))
			}
		}
		if !p.frozen {
			s.frame()
		}
	}
	t.net.After(time.Duration(hands.IntN(16))*time.Millisecond, frame)
	return s
}

func (s *ship) frame() {
	_, err := s.session.Frame(s.inputs...)
	s.must(err)
}

func (s *ship) status() lockstep.Status { return s.session.Status() }

// relaunch kills a member's game and starts it again after a while.
func (t *table) relaunch(member int, after time.Duration) {
	old := t.members[member]
	old.kill()
	t.net.After(after, func() { t.members[member] = t.fly(old.again(), lockstep.Config[*dust]{}) })
}

func (t *table) slowest() int {
	tick := t.members[0].status().Tick
	for _, s := range t.members {
		tick = min(tick, s.status().Tick)
	}
	return tick
}

// agree plays on to a tick, or for three seconds, and demands one checksum of everyone.
func (t *table) agree(tick int) uint64 {
	t.t.Helper()
	t.sumAt = max(tick, len(t.issued)+90)
	if !t.net.RunUntil(time.Minute, func() bool { return t.slowest() >= t.sumAt }) {
		for _, s := range t.members {
			t.t.Logf("%s: %+v", s.config.Name, s.status())
		}
		t.t.Fatal("not everyone reaches the last tick")
	}
	for _, s := range t.members {
		if s.sum != t.members[0].sum || s.sum == 0 {
			t.t.Fatalf("%s ends on %x, and p0 on %x; %+v", s.config.Name, s.sum, t.members[0].sum, s.status())
		}
	}
	return t.members[0].sum
}
