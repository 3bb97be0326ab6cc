package sim

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"hash"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/simnet"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

var travelSeeds = flag.Uint64("travel-seeds", 0, "how many random travels to run, from seed 1, if not the usual number")

func TestRandomTravels(t *testing.T) {
	eachSeed(t, *travelSeeds, 60, travelsMustHave, func(t *testing.T, seed uint64) map[string]int { return travel(t, seed, nil).tally })
}

var travelsMustHave = []string{
	"flag set", "the host moves", "a second host", "crash", "freeze", "partition", "fork chosen", "pick", "new world",
	"rename", "deletion by the leader", "deletion by a member", "undelete", "import", "at home", "while hosting",
	"leave", "removal", "store lost", "clock changed", "ends with a fork", "ends with a deleted world", "pair compared",
	"change of game", "change back", "sits out", "hand-over", "ends with two games",
}

func TestATravelReplaysExactly(t *testing.T) {
	t.Parallel()
	traffic := func(seed uint64) string {
		sum := sha256.New()
		travel(t, seed, sum)
		return string(sum.Sum(nil))
	}
	for _, seed := range testsize.Pick(t, []uint64{1, 2}, []uint64{2}) {
		if first := traffic(seed); first != traffic(seed) {
			t.Errorf("seed %d does not replay byte for byte", seed)
		}
	}
}

// travels is a team's random weeks, with its worlds moving between its PCs.
type travels struct {
	*transcript
	all     []*pc
	teamID  uint64
	history history
	exports [][]byte
	flags   uint32
	names   int
	// gameOf has the game in which each flag but the common one was set.
	gameOf map[uint32]string
	// mendedAt is when the last of the troubles ends.
	mendedAt time.Time
}

func travel(t *testing.T, seed uint64, record hash.Hash) *travels {
	defer explainFailure(t, "TestRandomTravels", seed)
	s := &travels{transcript: newTranscript(t, seed, record), gameOf: map[uint32]string{}}
	s.host.crash() // each PC brings its own
	s.all = s.foundTeam([]string{"Ann", "Bo", "Cy", "Di"}[:2+s.rand.IntN(3)]...)
	s.teamID = s.all[0].team().ID
	if len(s.all) < 4 && s.oneIn(3) {
		// A fresh PC, which may be invited or import its way in.
		s.all, s.history.rosterChanged = append(s.all, s.newPC("Ed")), true
	}
	for _, p := range s.all {
		p.onRemove = func(name string) { s.checkRemoval(p, name) }
	}
	s.net.SetDefault(simnet.Path{Delay: 5*time.Millisecond + s.upTo(40*time.Millisecond), Jitter: 5 * time.Millisecond, Loss: 0.05 * float64(s.rand.IntN(3))})
	acts := []func(){
		s.play, s.play, s.play, s.play, s.play, s.playApart, s.moveHost, s.moveHost, s.splitOff, s.visit, s.visit,
		s.manage, s.manage, s.manage, s.manage, s.lead, s.lead, s.changeRoster, s.trouble, s.trouble, s.changePC, s.calmDown,
	}
	if seed%2 == 0 { // the other teams keep to one game, and so fork more often
		acts = append(acts, s.changeGame, s.changeGame, s.changeGame, s.changeGame, s.handOver)
	}
	for range 10 + s.rand.IntN(16) {
		acts[s.rand.IntN(len(acts))]()
		s.net.Run(s.upTo(600 * time.Millisecond))
	}
	s.heal()
	return s
}

func (s *travels) did(kind, format string, args ...any) {
	s.count(kind)
	s.say("%s: %s", kind, fmt.Sprintf(format, args...))
}

// any returns a random PC that fits, or nil.
func (s *travels) any(fits func(*pc) bool) *pc {
	if some := s.where(fits); len(some) > 0 {
		return some[s.rand.IntN(len(some))]
	}
	return nil
}

func (s *travels) where(fits func(*pc) bool) []*pc {
	return slices.DeleteFunc(slices.Clone(s.all), func(p *pc) bool { return !fits(p) })
}

func anyone(*pc) bool { return true }

// gathering returns a host and those who are with it. If nobody hosts, somebody starts.
func (s *travels) gathering() (host *pc, present []*pc) {
	if host = s.any((*pc).hosting); host == nil {
		host = s.gatherAt(s.any(anyone))
		s.net.Run(time.Second)
	}
	return host, s.where(func(p *pc) bool { return p.at == host })
}

// gatherAt has a PC host, and most of those who do not host join it.
func (s *travels) gatherAt(host *pc) *pc {
	guests := s.where(func(p *pc) bool { return p != host && !p.hosting() && !s.oneIn(3) })
	s.say("%s hosts %v", host, guests)
	host.host(guests...)
	return host
}

// try waits a while for an answer, and reports whether it was yes.
func (s *travels) try(p *player, request coop.Request) bool {
	s.net.RunUntil(2*time.Second, func() bool { return p.done[request] != nil })
	if done := p.done[request]; done != nil && done.Err != nil {
		s.say("%s is refused: %v", p.config.Name, done.Err)
	}
	return p.done[request] != nil && p.done[request].Err == nil
}

// leader returns whoever believes that they have the leader's say, or nil.
func (s *travels) leader(present []*pc) *pc {
	for _, p := range present {
		if team := p.team(); team.ID != 0 && team.Self == team.ActingLeader {
			return p
		}
	}
	return nil
}

func (s *travels) play() {
	host, _ := s.gathering()
	s.playAt(host)
}

// playApart has two hosts play, and then meet and play on.
func (s *travels) playApart() {
	first, _ := s.gathering()
	second := s.any(func(p *pc) bool { return p != first })
	s.did("a second host", "%s", second)
	second.host()
	s.net.Run(500 * time.Millisecond)
	s.playAt(first)
	s.playAt(second)
	if first.hosting() {
		s.say("%s joins %s", second, first)
		second.join(first)
		s.net.Run(time.Second)
		s.playAt(first)
	}
}

func (s *travels) playAt(host *pc) {
	present := s.where(func(p *pc) bool { return p.at == host })
	leader := s.leader(present)
	if leader == nil {
		return
	}
	if l := leader.launcher; !leader.team().Hunting {
		if sides := leader.team().Fork; len(sides) > 0 && s.try(l, l.PickWorld(sides[s.rand.IntN(len(sides))].World)) {
			s.did("fork chosen", "by %s", leader)
		}
		for _, p := range present {
			s.try(p.launcher, p.launcher.SetReady(true, ""))
		}
		if !s.try(l, l.Start()) {
			return
		}
	}
	p := present[s.rand.IntN(len(present))]
	rules := cmp.Or(leader.team().Profile, errand())
	if p.game != nil && p.game.config.Profile.ID != rules.ID {
		p.quitGame()
	}
	if p.game == nil {
		p.game = p.start(coop.Config{Profile: rules})
	}
	game := p.game
	if !s.net.RunUntil(2*time.Second, func() bool { _, in := game.Hunt(); return in && game.World() != nil }) {
		return
	}
	for range s.oneTo(3) {
		// Two hosts that set the common flag come to the same facts in different ways.
		flag := uint32(commonFlag)
		if !s.oneIn(4) {
			s.flags++
			flag += s.flags
			s.gameOf[flag] = rules.ID
		}
		if s.try(game, game.SetFlag(flag, true)) {
			s.did("flag set", "%d by %s at %s's, in %x", flag, p, host, p.team().World)
		}
		s.net.Run(s.upTo(400 * time.Millisecond))
		if s.oneIn(6) {
			s.trouble()
		}
		if p.game != game || leader.at != host {
			return
		}
	}
	if !s.oneIn(3) {
		s.say("%s ends the hunt", leader)
		s.try(leader.launcher, leader.launcher.EndHunt())
	}
	if !s.oneIn(3) {
		p.quitGame()
	}
	if host.hosting() && s.oneIn(4) {
		if w := host.kept(s.teamID).picked; w != nil {
			s.exportWorld(host, *w)
		}
	}
}

const commonFlag = 100

func (s *travels) moveHost() {
	old, _ := s.gathering()
	if s.oneIn(2) {
		s.did("crash", "%s", old)
		old.crash()
	} else {
		s.say("%s goes home", old)
		old.goHome()
	}
	s.count("the host moves")
	s.gatherAt(s.any(func(p *pc) bool { return p != old }))
}

func (s *travels) splitOff() {
	s.gathering()
	if p := s.any(func(p *pc) bool { return !p.hosting() }); p != nil {
		s.did("a second host", "%s", p)
		p.host()
		s.net.Run(500 * time.Millisecond)
	}
}

func (s *travels) visit() {
	host, _ := s.gathering()
	p := s.any(func(p *pc) bool { return p != host })
	if p.at == host {
		s.say("%s goes home", p)
		p.goHome()
	} else {
		s.say("%s joins %s", p, host)
		p.join(host)
	}
}

func (s *travels) lead() {
	_, present := s.gathering()
	p := s.leader(present)
	if p == nil {
		return
	}
	l, team := p.launcher, p.team()
	if team.Hunting {
		s.try(l, l.EndHunt())
	}
	if s.oneIn(3) {
		if s.try(l, l.NewWorld("")) {
			s.did("new world", "%x by %s", p.team().World, p)
		}
	} else if len(team.Worlds) > 0 {
		if id := team.Worlds[s.rand.IntN(len(team.Worlds))].ID; s.try(l, l.PickWorld(id)) {
			s.did("pick", "%x by %s", id, p)
		}
	}
}

func (s *travels) changeRoster() {
	_, present := s.gathering()
	leader, p := s.leader(present), s.any(anyone)
	switch {
	case leader == nil:
	case slices.Contains(present, p) && p.team().ID == 0:
		if s.try(leader.launcher, leader.launcher.Invite(p.key())); s.try(p.launcher, p.launcher.AnswerInvitation(s.teamID, true)) {
			s.did("joins again", "%s", p)
		}
	case slices.Contains(present, p) && s.oneIn(2):
		s.history.rosterChanged = true
		if s.try(p.launcher, p.launcher.LeaveTeam()) {
			s.did("leave", "%s", p)
		}
	case p != leader:
		s.history.rosterChanged = true
		if s.try(leader.launcher, leader.launcher.RemoveMember(p.key())) {
			s.did("removal", "of %s by %s", p, leader)
		}
	}
}

// manage is the Worlds screen, at home or while hosting.
func (s *travels) manage() {
	p := s.any(anyone)
	if p.hosting() {
		s.did("while hosting", "%s", p)
		s.net.Run(p.thawAt.Sub(s.net.Now()))
	} else {
		s.did("at home", "%s", p)
		p.goHome()
		p.openWorlds()
		defer p.closeWorlds()
	}
	for range s.oneTo(2) {
		if kept := p.kept(s.teamID); len(kept.worlds) > 0 {
			s.manageWorld(p, kept, kept.worlds[s.rand.IntN(len(kept.worlds))])
		} else if len(s.exports) > 0 {
			s.importWorld(p)
		}
	}
}

func (s *travels) manageWorld(p *pc, kept keptTeam, w keptWorld) {
	switch choice := s.rand.IntN(6); {
	case choice < 2:
		// A name may be given twice, on PCs that are apart.
		s.names += s.rand.IntN(2)
		if name := fmt.Sprint("Name ", s.names); p.rename(w.id, name) {
			s.did("rename", "%v to %s", w, name)
		}
	case choice < 4 && w.hidden:
		if p.setDeleted(w.id, false) {
			s.did("undelete", "%v", w)
			s.history.decide(p, w.facts, false)
		}
	case choice < 4:
		// A host who is no member keeps the team as a server does, and decides for it.
		switch leads := kept.roster.Leader() == p.key() || !kept.roster.Has(p.key()); {
		case !p.setDeleted(w.id, true):
		case leads:
			s.did("deletion by the leader", "%v", w)
			s.history.decide(p, w.facts, true)
		default:
			s.did("deletion by a member", "%v", w)
		}
	case choice == 4 || len(s.exports) == 0:
		s.exportWorld(p, w)
	default:
		s.importWorld(p)
	}
}

func (s *travels) exportWorld(p *pc, w keptWorld) {
	s.did("export", "%v", w)
	s.exports = append(s.exports, p.export(w.id))
}

func (s *travels) importWorld(p *pc) {
	file := s.exports[s.rand.IntN(len(s.exports))]
	id, ok := p.take(file, true)
	if !ok {
		return
	}
	s.did("import", "%v", factsOf(p.read(file)))
	s.history.decide(p, factsOf(p.read(p.export(id))), false)
	if !p.kept(s.teamID).roster.Has(p.key()) && p.joinTeam(id) {
		s.did("joins by import", "%s", p)
	}
}

// changePC is what happens to a PC between evenings.
func (s *travels) changePC() {
	p := s.any(anyone)
	if s.oneIn(2) {
		s.mend()
		p.goHome()
		p.openWorlds()
		p.closeWorlds()
		s.did("store lost", "%s", p)
		p.loseStore()
		return
	}
	p.goHome()
	p.skew = time.Duration(s.rand.IntN(7)-3) * 365 * 24 * time.Hour
	s.did("clock changed", "%s's is off by %v", p, p.skew)
}

func (s *travels) trouble() {
	p, lasts := s.any(anyone), s.upTo(5*time.Second)
	if s.oneIn(8) {
		lasts *= 4
	}
	during := func(kind string, set func(broken bool)) {
		s.did(kind, "%s for %v", p, lasts)
		set(true)
		s.net.After(lasts, func() { set(false) })
		if end := s.net.Now().Add(lasts); end.After(s.mendedAt) {
			s.mendedAt = end
		}
	}
	switch s.rand.IntN(7) {
	case 0:
		s.did("crash", "%s", p)
		p.crash()
	case 1, 2:
		during("freeze", func(bool) {})
		p.freeze(lasts)
	case 3, 4:
		during("partition", func(cut bool) { s.net.SetIsolated(p.ip, cut) })
	case 5:
		during("disk full", func(full bool) { p.diskFull = full })
	default:
		during("disk hangs", func(hung bool) { p.diskHung = hung })
	}
}

// mend waits until every trouble is over.
func (s *travels) mend() { s.net.Run(s.mendedAt.Sub(s.net.Now()) + time.Millisecond) }
