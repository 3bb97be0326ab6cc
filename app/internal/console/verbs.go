package console

import (
	"errors"
	"fmt"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func lookUp(word string) (verb, bool) {
	for _, table := range []func(string) verb{lobbyVerb, huntVerb, worldVerb} {
		if v := table(word); v.parse != nil {
			return v, true
		}
	}
	return verb{}, false
}

// ask makes an action of a call that always yields a Request.
func ask(call func(*coop.Client) coop.Request) action {
	return func(c *console) (coop.Request, error) { return call(c.client), nil }
}

// plain is the parser of a command that takes no words.
func plain(call func(*coop.Client) coop.Request) func(*arguments) action {
	return func(*arguments) action { return ask(call) }
}

func lobbyVerb(word string) verb {
	switch word {
	case "create":
		return verb{usage: "[NAME]", steers: true, parse: func(a *arguments) action {
			name := a.rest()
			return ask(func(c *coop.Client) coop.Request { return c.CreateTeam(name, nil) })
		}}
	case "invite":
		return verb{usage: "NAME", parse: func(a *arguments) action {
			name := a.name()
			return ask(func(c *coop.Client) coop.Request { return c.InviteByName(name) })
		}}
	case "accept", "decline":
		return verb{steers: true, parse: plain(func(c *coop.Client) coop.Request { return c.AnswerInvitation(0, word == "accept") })}
	case "ready", "unready":
		return verb{usage: "[CHARACTER]", parse: func(a *arguments) action {
			character := a.rest()
			return ask(func(c *coop.Client) coop.Request { return c.SetReady(word == "ready", character) })
		}}
	case "remove":
		return verb{usage: "NAME", needs: theHunt, parse: parseRemove}
	case "start":
		return verb{steers: true, parse: plain((*coop.Client).Start)}
	case "end":
		return verb{steers: true, departs: true, parse: plain((*coop.Client).EndHunt)}
	case "leave":
		return verb{steers: true, departs: true, parse: plain((*coop.Client).LeaveTeam)}
	}
	return verb{}
}

func parseRemove(a *arguments) action {
	name := a.name()
	return func(c *console) (coop.Request, error) {
		member, err := c.member(name)
		if err != nil {
			return 0, err
		}
		return c.client.RemoveMember(member.Key), nil
	}
}

func (c *console) member(name string) (coop.Member, error) {
	team, _ := c.client.Team()
	var found []coop.Member
	for _, member := range team.Members {
		if member.Name == name {
			found = append(found, member)
		}
	}
	if len(found) != 1 {
		return coop.Member{}, fmt.Errorf("%d members are called %.*q", len(found), maxEcho, name)
	}
	return found[0], nil
}

func huntVerb(word string) verb {
	switch word {
	case "place":
		return verb{usage: "MAP", needs: theHunt, steers: true, departs: true, parse: parsePlace}
	case "send":
		return verb{usage: "CHANNEL HEX", needs: theHunt, parse: parseSend}
	}
	return verb{}
}

func parsePlace(a *arguments) action {
	onMap := a.uint32()
	return ask(func(c *coop.Client) coop.Request { return c.Place(onMap) })
}

func parseSend(a *arguments) action {
	number, data := int(a.number(16)), a.bytes()
	return func(c *console) (coop.Request, error) {
		err := c.client.Send(number, data)
		if errors.Is(err, coop.ErrBusy) {
			return 0, errWait
		}
		c.sent = c.sent || err == nil
		return 0, err
	}
}

func worldVerb(word string) verb {
	switch word {
	case "flag":
		return verb{usage: "ID on|off", needs: theHunt, parse: func(a *arguments) action {
			id, on := a.uint32(), a.choice("on", "off")
			return ask(func(c *coop.Client) coop.Request { return c.SetFlag(id, on) })
		}}
	case "take":
		return verb{usage: "ITEM", needs: theHunt, parse: func(a *arguments) action {
			item := a.number(64)
			return ask(func(c *coop.Client) coop.Request { return c.Take(item) })
		}}
	case "hp":
		return verb{usage: "ENEMY VALUE [boss]", needs: theWorld, parse: func(a *arguments) action {
			enemy := coop.EnemyHP{ID: a.uint32(), HP: a.uint32(), Boss: a.option("boss")}
			return func(c *console) (coop.Request, error) {
				if c.waiting[c.lastHit] != nil {
					return 0, errWait // whoever typed this had counted that hit
				}
				return c.client.ReportHP(enemy), nil
			}
		}}
	case "hit":
		return verb{usage: "ENEMY DAMAGE", needs: theWorld, parse: func(a *arguments) action {
			enemy, damage := a.uint32(), a.uint32()
			return func(c *console) (coop.Request, error) {
				c.lastHit = c.client.Hit(enemy, damage)
				return c.lastHit, nil
			}
		}}
	case "kill":
		return verb{usage: "ENEMY [boss]", needs: theWorld, parse: func(a *arguments) action {
			enemy, boss := a.uint32(), a.option("boss")
			return ask(func(c *coop.Client) coop.Request { return c.Kill(enemy, boss) })
		}}
	case "rest":
		return verb{usage: "[MAP]", needs: theHunt, steers: true, parse: func(a *arguments) action {
			var onMap uint32
			if a.more() {
				onMap = a.uint32()
			}
			return ask(func(c *coop.Client) coop.Request { return c.Rest(onMap) })
		}}
	case "world":
		return verb{needs: theHunt, parse: plain(func(c *coop.Client) coop.Request { return c.Snapshot(0) })}
	}
	return verb{}
}
