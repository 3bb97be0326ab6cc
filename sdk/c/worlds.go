package main

// #include "library.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

//export lamplight_get_worlds
func lamplight_get_worlds(h handle, out *C.lamplight_world_info, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error {
		team, filled := c.team(), 0
		return putStructs(out, capacity, count, slices.Concat(team.Worlds, team.Deleted), func(out *C.lamplight_world_info, w coop.WorldInfo) {
			fillWorldInfo(out, w)
			out.deleted = cBool(filled >= len(team.Worlds))
			filled++
		})
	})
}

func fillWorldInfo(out *C.lamplight_world_info, w coop.WorldInfo) {
	t := w.Totals
	out.id, out.position, out.edition, out.played_ms = u64(w.ID), u64(w.Position), u32(w.Edition), cTime(w.Played)
	out.flags, out.items, out.kills, out.bosses, out.slain = u32(t.Flags), u32(t.Items), u32(t.Kills), u32(t.Bosses), u32(t.Slain)
	out.fresh, out.rival = cBool(w.Fresh), cBool(w.Rival)
	setText(out.name[:], w.Name)
}

//export lamplight_get_copy
func lamplight_get_copy(h handle, out unsafe.Pointer, capacity u32, count *u32) result {
	return withClient(h, func(c *client) error { return putBytes(out, capacity, count, c.Copy()) })
}

//export lamplight_offer_copy
func lamplight_offer_copy(h handle, file *C.const_void, size u32, out *request) result {
	view, err := borrow((*byte)(unsafe.Pointer(file)), size)
	return ask(h, out, err, func(c *client) coop.Request { return c.OfferCopy(slices.Clone(view)) })
}

//export lamplight_new_world
func lamplight_new_world(h handle, name *C.const_char, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request { return c.NewWorld(C.GoString(name)) })
}

//export lamplight_pick_world
func lamplight_pick_world(h handle, id u64, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request { return c.PickWorld(uint64(id)) })
}

//export lamplight_fetch_copy
func lamplight_fetch_copy(h handle, id u64, out *request) result {
	return ask(h, out, nil, func(c *client) coop.Request { return c.FetchCopy(uint64(id)) })
}
