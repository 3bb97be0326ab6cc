package main

// #include "library.h"
import "C"

import (
	"unsafe"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// hunt is empty outside a hunt.
func (c *client) hunt() coop.Hunt {
	hunt, _ := c.Hunt()
	return hunt
}

//export lamplight_get_hunt
func lamplight_get_hunt(h handle, out *C.lamplight_hunt) result {
	return withClient(h, func(c *client) error {
		hunt, ok := c.Hunt()
		return putStruct(out, hunt, ok, fillHunt)
	})
}

func fillHunt(out *C.lamplight_hunt, hunt coop.Hunt) {
	out.together, out.waiting_for, out.game_host = cBool(hunt.Together), cSeats(hunt.WaitingFor), i32(hunt.GameHost)
}

//export lamplight_get_hunters
func lamplight_get_hunters(h handle, out *C.lamplight_hunter, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error { return putStructs(out, capacity, count, c.hunt().Hunters, fillHunter) })
}

func fillHunter(out *C.lamplight_hunter, m coop.Hunter) {
	out.seat, out.present, out._map, out.last_map = i32(m.Seat), cBool(m.Present), u32(m.Map), u32(m.LastMap)
	out.hp, out.max_hp, out.downed = u32(m.Vitals.HP), u32(m.Vitals.MaxHP), cBool(m.Vitals.Downed)
}

//export lamplight_place
func lamplight_place(h handle, onMap u32, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request {
		c.mu.Lock()
		defer c.mu.Unlock()
		before, placing := c.Map(), c.Place(uint32(onMap))
		if c.Map() == before {
			return placing
		}
		// The new map must not read the old one's packets.
		c.backlog.discard(c.rules, mapRoutes)
		if c.queues != nil {
			c.queues.discard(mapRoutes)
		}
		return placing
	})
}

//export lamplight_get_map
func lamplight_get_map(h handle, out *u32) result {
	return withClient(h, func(c *client) error { return put(out, u32(c.Map())) })
}

//export lamplight_get_owner
func lamplight_get_owner(h handle, onMap u32, out *i32) result {
	return withClient(h, func(c *client) error {
		if seat, ok := c.hunt().Owners[uint32(onMap)]; ok {
			return put(out, i32(seat))
		}
		return put(out, coop.NoSeat)
	})
}

//export lamplight_is_owner
func lamplight_is_owner(h handle, out *boolean) result {
	return withClient(h, func(c *client) error { return put(out, cBool(c.IsOwner())) })
}

//export lamplight_set_vitals
func lamplight_set_vitals(h handle, hp, maxHP u32, downed boolean) result {
	return withClient(h, func(c *client) error {
		return c.SetVitals(coop.Vitals{HP: uint32(hp), MaxHP: uint32(maxHP), Downed: downed != 0})
	})
}

//export lamplight_get_portrait
func lamplight_get_portrait(h handle, seat i32, out unsafe.Pointer, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error { return putBytes(out, capacity, count, c.Portrait(int(seat))) })
}

//export lamplight_get_join_data
func lamplight_get_join_data(h handle, out unsafe.Pointer, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error { return putBytes(out, capacity, count, c.hunt().JoinData) })
}

//export lamplight_go_on
func lamplight_go_on(h handle, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request { return c.GoOn() })
}

//export lamplight_revive
func lamplight_revive(h handle, seat i32, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request { return c.Revive(int(seat)) })
}

//export lamplight_set_portrait
func lamplight_set_portrait(h handle, data *C.const_void, size u32) result {
	return give(h, unsafe.Pointer(data), size, (*client).SetPortrait)
}

//export lamplight_set_join_data
func lamplight_set_join_data(h handle, data *C.const_void, size u32) result {
	return give(h, unsafe.Pointer(data), size, (*client).SetJoinData)
}

//export lamplight_set_enemy_state
func lamplight_set_enemy_state(h handle, data *C.const_void, size u32) result {
	return give(h, unsafe.Pointer(data), size, (*client).SetEnemyState)
}
