package profile

import "github.com/lamplight-coop/lamplight/proto/ticks"

const (
	defaultTickRate  = 30
	defaultInputSize = 2
)

// Pace is how a lockstep game's inputs are relayed.
type Pace struct {
	TickRate  int  // ticks a second
	InputSize int  // bytes in one seat's input
	Wait      bool // for a late player, rather than advance without them
}

// Policy names what happens when a player is late, as a profile spells it.
func (p Pace) Policy() string {
	if p.Wait {
		return "wait"
	}
	return "advance"
}

func readPace(root value, mode Mode) Pace {
	table := root.table("lockstep", "tick_rate", "input_size", "policy")
	if mode != Lockstep {
		if table.data != nil {
			table.fail(`[lockstep] needs mode = "lockstep" at the top`)
		}
		return Pace{}
	}
	policy := table.key("policy").text("advance")
	if policy != "advance" && policy != "wait" {
		table.key("policy").fail(`lockstep.policy must be "advance" or "wait", not %s`, describe(policy))
	}
	return Pace{
		TickRate:  table.key("tick_rate").integer(1, ticks.MaxRate, defaultTickRate),
		InputSize: table.key("input_size").integer(1, ticks.MaxInput, defaultInputSize),
		Wait:      policy == "wait",
	}
}
