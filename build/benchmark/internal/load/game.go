package load

import (
	"encoding/binary"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	// packetSize is assumed: the game's own sizes are not published.
	packetSize    = 64
	mapStateSize  = 1250
	portraitSize  = 16 << 10
	portraitEvery = 15 * time.Second
	// enemies is how many an HP report names; assumed too.
	enemies = 8
	enemyHP = 1 << 30
	// firstFlag begins a run of ids that all belong to the world.
	firstFlag = 20_000_000
	// stampsKept covers ten seconds of an owner's packets. One that is later than
	// that is taken to be as late as the oldest stamp.
	stampsKept = 1024
)

// The channels that the scenarios name.
const (
	firstReliable = 0x07
	eventSync     = 0x0E
	hitOnPlayer   = 0x14
	hitOnEnemy    = 0x15
	characterData = 0x13
	// junk is sent by members who misbehave, and not counted.
	junk = 0x08
)

// rate is how many times a second the enemy owner and each other member do something.
type rate struct{ owner, guest float64 }

// due adds a frame's share to what is owed, and takes out the whole part.
func (r rate) due(owed *float64, owner bool) int {
	if owner {
		*owed += r.owner / frameRate
	} else {
		*owed += r.guest / frameRate
	}
	count := int(*owed)
	*owed -= float64(count)
	return count
}

// traffic is Bloodborne's, as the Yharnam Together project documents it.
var traffic = [...]struct {
	channel int
	rate
}{
	{eventSync, rate{62, 0.5}},
	{0x04, rate{9.5, 0}}, // enemy positions
	{0x05, rate{7.5, 0}}, // enemy HP
	{0x06, rate{6, 6}},   // player state
	{0x34, rate{1.5, 0}}, // enemy AI records
	{0x24, rate{0.1, 0}}, // forced animations
	{hitOnEnemy, rate{0, 0.2}},
	{characterData, rate{0.5, 1.5}},
}

// chores are all that a game sends beside packets. The rate of flags is assumed.
var chores = [...]struct {
	do func(*game)
	rate
}{
	{(*game).setVitals, rate{1, 1}},
	{(*game).reportHP, rate{2, 0}},
	{(*game).setMapState, rate{1.0 / 6, 0}},
	{(*game).setPortrait, rate{1 / portraitEvery.Seconds(), 1 / portraitEvery.Seconds()}},
	{func(p *game) { p.hit(1) }, rate{0.2, 0.2}},
	{(*game).setFlag, rate{0.1, 0.1}},
}

// game plays one member's part.
type game struct {
	*client
	launcher *client
	team     *team
	together bool
	// watch, if set, sees each event once play has begun.
	watch func(event coop.Event, arrived time.Time)

	owed       [len(traffic)]float64
	choresOwed []float64
	serial     uint32 // makes each chore differ from the last
	played     bool

	// A packet begins with its number.
	number uint32
	stamps [stampsKept]time.Time
	newest [teamSize]uint32 // of the reliable ones from each seat
}

func (p *game) frame() {
	if !p.team.playing {
		return
	}
	p.played = true
	owner := p.sdk.IsOwner()
	for i, chore := range &chores {
		for range chore.due(&p.choresOwed[i], owner) {
			p.serial++
			chore.do(p)
		}
	}
	for i, kind := range &traffic {
		for range kind.due(&p.owed[i], owner) {
			p.send(kind.channel)
		}
	}
}

func (p *game) send(channel int) {
	var data [packetSize]byte
	p.number++
	binary.LittleEndian.PutUint32(data[:], p.number)
	p.g.socket.unstamped = append(p.g.socket.unstamped, &p.stamps[p.number%stampsKept])
	p.check(p.sdk.Send(channel, data[:]))
	if channel == hitOnEnemy {
		p.team.counts.expected++
	} else if channel >= firstReliable {
		p.team.counts.expected += len(p.team.games) - 1
	}
}

// delay is how long a packet from a teammate took.
func (p *game) delay(packet *coop.Packet, arrived time.Time) time.Duration {
	sender, number := p.team.bySeat[packet.From], binary.LittleEndian.Uint32(packet.Data)
	if sender.number-number >= stampsKept {
		number = sender.number + 1
	}
	return arrived.Sub(sender.stamps[number%stampsKept])
}

func (p *game) handle(event coop.Event, arrived time.Time) {
	if p.watch != nil {
		p.watch(event, arrived)
	}
	counts := p.team.counts
	if packet, ok := event.(*coop.Packet); ok && packet.Channel != junk {
		counts.delays.add(p.delay(packet, arrived))
		switch number := binary.LittleEndian.Uint32(packet.Data); {
		case packet.Channel < firstReliable:
		case number > p.newest[packet.From]:
			p.newest[packet.From] = number
			counts.received++
		default:
			counts.upsets++
		}
		return
	}
	if !p.played {
		p.team.form(p, event)
		return
	}
	switch e := event.(type) {
	case *coop.Done:
		counts.unanswered--
		p.check(e.Err)
	case *coop.Gap, *coop.Reconnecting, *coop.OwnerChanged:
		counts.upsets++
	}
}

func (p *game) check(err error) {
	if err != nil {
		p.team.counts.upsets++
	}
}

func (p *game) await(coop.Request) {
	p.team.counts.changes++
	p.team.counts.unanswered++
}

func (p *game) setVitals() {
	p.check(p.sdk.SetVitals(coop.Vitals{HP: 500 + p.serial%500, MaxHP: 1000}))
}

func (p *game) reportHP() {
	var report [enemies]coop.EnemyHP
	for i := range report {
		report[i] = coop.EnemyHP{ID: uint32(i + 1), HP: enemyHP - p.serial}
	}
	p.await(p.sdk.ReportHP(report[:]...))
}

func (p *game) setMapState() { p.await(p.sdk.SetMapState(p.noise(mapStateSize))) }

func (p *game) setPortrait() {
	if !p.g.lean {
		p.check(p.sdk.SetPortrait(p.noise(portraitSize)))
	}
}

func (p *game) hit(damage uint32) { p.await(p.sdk.Hit(1+p.serial%enemies, damage)) }

func (p *game) setFlag() { p.await(p.sdk.SetFlag(firstFlag+p.g.random.Uint32N(100_000), true)) }

// noise is bytes that nothing could compress.
func (p *game) noise(size int) []byte {
	data := make([]byte, 0, size+8)
	for len(data) < size {
		data = binary.LittleEndian.AppendUint64(data, p.g.random.Uint64())
	}
	return data[:size]
}
