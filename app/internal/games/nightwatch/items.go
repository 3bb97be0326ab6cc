package nightwatch

import "github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"

// items says what each does, and how many a character can carry: every world has its own.
var items = map[string]struct {
	most int
	text string
}{
	level.Whetstone: {1, "Your blade bites deeper."},
	level.Oil:       {1, "Your blade burns with a low green flame."},
	level.Flask:     {2, "You can carry one more vial."},
	level.Coat:      {1, "It turns a fifth of every blow."},
	level.Locket:    {1, "Someone waited for the sexton. You can bear more."},
	level.Charm:     {1, "It is warm in the hand. You can bear more."},
}

func (g *Game) carries(name string) (count int) {
	for _, item := range g.store.save.Character.Items {
		if item == name {
			count++
		}
	}
	return min(count, items[name].most)
}

func (g *Game) maxHP() int  { return 100 + 20*g.carries(level.Charm) + 20*g.carries(level.Locket) }
func (g *Game) damage() int { return 20 + 4*g.carries(level.Whetstone) + 4*g.carries(level.Oil) }

func (g *Game) grant(name string) {
	if g.carries(name) == items[name].most {
		g.say(name + ". You have no room for another.")
		return
	}
	before, character := g.maxHP(), &g.store.save.Character
	character.Items, g.store.dirty = append(character.Items, name), true
	if g.me.pose != poseDown {
		g.me.hp += g.maxHP() - before
	}
	if name == level.Flask {
		g.me.vials++
	}
	g.say(name + ". " + items[name].text)
}
