package main

// #include "library.h"
import "C"

import (
	"fmt"

	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func withProfile(h handle, body func(*coop.Profile) error) result {
	return withClient(h, func(c *client) error {
		rules := c.rules
		if rules == nil {
			if rules = c.team().Profile; rules == nil {
				return errNone
			}
		}
		return body(rules)
	})
}

//export lamplight_get_profile
func lamplight_get_profile(h handle, out *C.lamplight_profile) result {
	return withProfile(h, func(rules *coop.Profile) error { return putStruct(out, rules, true, fillProfile) })
}

func fillProfile(out *C.lamplight_profile, p *coop.Profile) {
	out.version, out.team_size = u32(p.Version), u32(p.TeamSize)
	out.max_packet, out.max_flags, out.max_kills = u32(p.MaxPacket), u32(p.MaxFlags), u32(p.MaxKills)
	out.lockstep, out.waits = cBool(p.Mode == profile.Lockstep), cBool(p.Pace.Wait)
	out.tick_rate, out.input_size = u32(p.Pace.TickRate), u32(p.Pace.InputSize)
	setText(out.id[:], p.ID)
	setText(out.name[:], p.Name)
}

//export lamplight_get_channel
func lamplight_get_channel(h handle, number i32, route *i32, reliable *boolean) result {
	return withProfile(h, func(rules *coop.Profile) error {
		channel, ok := rules.Channel(int(number))
		if !ok {
			return fmt.Errorf("%w: %d", coop.ErrChannel, number)
		}
		if route == nil || reliable == nil {
			return errNull
		}
		*route, *reliable = i32(channel.Route), cBool(channel.Reliable)
		return nil
	})
}

//export lamplight_flag_scope
func lamplight_flag_scope(h handle, id u32, scope *i32) result {
	return withProfile(h, func(rules *coop.Profile) error { return put(scope, i32(rules.FlagScope(uint32(id)))) })
}

//export lamplight_map_name
func lamplight_map_name(h handle, onMap u32, out *C.char, capacity u32, count *u32) result {
	return withProfile(h, func(rules *coop.Profile) error { return putText(out, capacity, count, rules.MapName(uint32(onMap))) })
}

//export lamplight_get_team_profile
func lamplight_get_team_profile(h handle, out *C.char, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error {
		text := ""
		if rules := c.team().Profile; rules != nil {
			text = rules.Text()
		}
		return putText(out, capacity, count, text)
	})
}
