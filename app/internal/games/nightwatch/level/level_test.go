package level

import "testing"

func reaches(l *Level, to Vec, open func(Prop) bool) bool {
	return l.Ground(open).PathsTo(to).Steps(l.Start) >= 0
}

func TestEveryMapCanBeWalkedWithoutItsShortcut(t *testing.T) {
	doors := func(p Prop) bool { return p.Kind == "door" }
	for _, l := range All() {
		ground := l.Ground(doors)
		walk := func(what any, to Vec) {
			paths, at := ground.PathsTo(to), l.Start
			for i := 0; i < 2000 && at.Dist(to) > 0.3; i++ {
				at = ground.Move(at, paths.Next(at).Scale(0.25), 0.45)
			}
			if at.Dist(to) > 0.3 {
				t.Errorf("%s: the way to %v ends at %v", l.Name, what, at)
			}
		}
		for _, p := range l.Props {
			walk(p.ID, p.At.Add(p.Side))
			if p.Kind == "exit" && ground.Blocked(ByID(l.ID).Arrival(p.To).Tile()) {
				t.Errorf("%s: hunters arrive in a wall at %s", l.Name, p.ID)
			}
		}
		for _, s := range l.Spawns {
			walk(s, s.At)
		}
	}
}

func TestDoorsBarTheWayOnButNotToTheirLevers(t *testing.T) {
	closed := func(Prop) bool { return false }
	for _, l := range []*Level{ByID(Streets), ByID(Graveyard)} {
		for _, p := range l.Props {
			if p.Kind == "lever" && !reaches(l, p.At, closed) || p.To > l.ID && reaches(l, p.At, closed) {
				t.Errorf("%s: %s is on the wrong side of the door", l.Name, p.ID)
			}
		}
	}
}
