package console

import (
	"errors"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func huntVerb(word string) verb {
	switch word {
	case "place":
		return verb{usage: "MAP", needs: theHunt, steers: true, departs: true, parse: parsePlace}
	case "send":
		return verb{usage: "CHANNEL HEX", needs: theHunt, parse: parseSend}
	case "goon":
		return verb{needs: theHunt, parse: plain((*coop.Client).GoOn)}
	case "vitals":
		return verb{usage: "HP MAX [down]", needs: theHunt, parse: func(a *arguments) action {
			vitals := coop.Vitals{HP: a.uint32(), MaxHP: a.uint32(), Downed: a.option("down")}
			return func(c *console) (coop.Request, error) { return 0, c.client.SetVitals(vitals) }
		}}
	case "revive":
		return verb{usage: "NAME", needs: theHunt, parse: forMember(func(c *coop.Client, m coop.Member) coop.Request { return c.Revive(m.Seat) })}
	case "portrait":
		return give((*coop.Client).SetPortrait)
	case "joindata":
		return give((*coop.Client).SetJoinData)
	case "enemies":
		return give((*coop.Client).SetEnemyState)
	}
	return verb{}
}

// give is a command that hands the SDK some bytes.
func give(set func(*coop.Client, []byte) error) verb {
	return verb{usage: "HEX", needs: theHunt, parse: func(a *arguments) action {
		data := a.bytes()
		return func(c *console) (coop.Request, error) { return 0, set(c.client, data) }
	}}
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
