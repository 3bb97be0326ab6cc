package sim

import (
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/store/simdisk"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// makeTrouble breaks one thing, and books its mending.
func (s *simulation) makeTrouble() {
	g := s.games[s.rand.IntN(len(s.games))]
	switch kind := s.rand.IntN(12); {
	case kind < 2:
		s.cutPower()
	case kind == 2:
		s.failDisk()
	case kind == 3:
		s.changeWeather()
	case g.dead:
	case kind == 4 && g.IsOwner():
		s.deposeAndRestore(g)
	case kind < 8:
		s.partition(g)
	case kind == 8:
		s.trouble(g.name+" freezes", 3*time.Second, func() { g.frozen = false })
		g.frozen = true
	case kind == 9:
		s.say("%s changes address", g.name)
		g.port.Move(s.newAddr())
	default:
		s.stop(g)
	}
}

func (s *simulation) trouble(what string, longest time.Duration, mend func()) {
	s.say("%s", what)
	s.troubles++
	s.net.After(s.upTo(longest), func() {
		s.say("over: %s", what)
		s.troubles--
		mend()
	})
}

func (s *simulation) cutPower() {
	if s.host.hub == nil {
		return
	}
	s.trouble("the host loses power", time.Second, func() {
		s.host.start()
		s.witness.connect()
	})
	s.witness.leave()
	s.host.crash()
}

func (s *simulation) failDisk() {
	if s.host.hub == nil {
		return
	}
	s.trouble("the disk fails", 2*time.Second, func() { s.host.disk.Faults = simdisk.Faults{} })
	s.host.disk.Faults = simdisk.Faults{Write: s.rand.Float64(), Sync: s.rand.Float64()}
}

// partition cuts a game off in one direction or both.
func (s *simulation) partition(g *game) {
	pc, host := g.port.Addr().Addr(), hostAddr.Addr()
	direction := s.rand.IntN(3)
	cut := func(on bool) {
		s.net.SetCut(pc, host, on && direction != 0)
		s.net.SetCut(host, pc, on && direction != 1)
	}
	s.trouble(g.name+[]string{" hears nothing", " is not heard", " is cut off"}[direction], 5*time.Second, func() { cut(false) })
	cut(true)
}

// deposeAndRestore cuts an owner off until the map has been handed on, and then
// sends the others away. The owner's old reports arrive when it owns the map
// again, so only their epoch gives them away. Chance alone seldom gets there.
func (s *simulation) deposeAndRestore(g *game) {
	onMap, pc := g.Map(), g.port.Addr().Addr()
	others := func(to uint32) {
		for _, other := range s.games {
			if other != g && !other.dead && !other.frozen && other.World() != nil {
				other.travel(to)
			}
		}
	}
	s.say("%s is cut off as an owner", g.name)
	s.troubles++
	s.net.SetIsolated(pc, true)
	others(onMap)
	s.net.After(link.QuietAfter+300*time.Millisecond, func() {
		s.troubles--
		others(0)
		s.trouble(g.name+" is left alone", 500*time.Millisecond, func() { s.net.SetIsolated(pc, false) })
	})
}

// stop ends a game's process, and starts another later.
func (s *simulation) stop(g *game) {
	again := func() { s.games[g.seat] = s.newGame(g.seat, g.again()) }
	if s.oneIn(3) {
		s.trouble(g.name+" quits", 2*time.Second, again)
		g.quit()
	} else {
		s.trouble(g.name+" crashes", 2*time.Second, again)
		g.kill()
	}
}

// changeWeather sets how the network and the disk behave when nothing is broken.
func (s *simulation) changeWeather() {
	path := simnet.Path{Delay: 5*time.Millisecond + s.upTo(80*time.Millisecond)}
	path.Jitter = s.upTo(path.Delay / 2)
	if !s.oneIn(3) {
		path.Loss, path.Duplicate = 0.25*s.rand.Float64(), 0.05
	}
	if s.oneIn(3) {
		path.BurstLoss, path.BurstLength = 0.1, 50*time.Millisecond+s.upTo(500*time.Millisecond)
	}
	if s.oneIn(2) {
		path.Reorder, path.ReorderBy = 0.2, s.upTo(300*time.Millisecond)
	}
	s.net.SetDefault(path)
	s.host.flushTime = time.Millisecond + s.upTo(250*time.Millisecond)
	s.say("the network is %+v, and a flush takes %v", path, s.host.flushTime)
}

func (s *simulation) heal() {
	s.say("healing")
	s.net.SetDefault(simnet.Path{Delay: 10 * time.Millisecond})
	s.host.flushTime = 5 * time.Millisecond
	s.until("every trouble is over", func() bool { return s.troubles == 0 })
}
