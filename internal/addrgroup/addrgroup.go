// Package addrgroup says which addresses count as one in a limit by address, and
// who gives way when a table that all addresses share is full.
package addrgroup

import (
	"net/netip"
	"slices"
)

// Of returns the name of an address's group: the start of a public IPv6 address's /64, in
// which one household may take as many addresses as it likes, or else the address itself.
// A private /64 is a whole LAN or VPN, and so has all the friends in it.
func Of(addr netip.Addr) netip.Addr {
	if addr = addr.Unmap().WithZone(""); !addr.Is6() || addr.IsPrivate() || addr.IsLinkLocalUnicast() {
		return addr
	}
	bytes := addr.As16()
	clear(bytes[8:])
	return netip.AddrFrom16(bytes)
}

// Roll lists what each group holds, oldest first. It suits some hundreds of items.
// The zero Roll is empty.
type Roll[T comparable] struct {
	entries []entry[T]
	counts  map[netip.Addr]*int
}

type entry[T any] struct {
	item  T
	group netip.Addr
	count *int // the group's
}

// Add lists an item that is not yet listed.
func (r *Roll[T]) Add(item T, addr netip.Addr) {
	group := Of(addr)
	if r.counts == nil {
		r.counts = map[netip.Addr]*int{}
	}
	if r.counts[group] == nil {
		r.counts[group] = new(int)
	}
	*r.counts[group]++
	r.entries = append(r.entries, entry[T]{item, group, r.counts[group]})
}

// Remove takes an item off, if it is listed, and returns its group.
func (r *Roll[T]) Remove(item T) (group netip.Addr, listed bool) {
	i := slices.IndexFunc(r.entries, func(e entry[T]) bool { return e.item == item })
	if i < 0 {
		return netip.Addr{}, false
	}
	e := r.entries[i]
	r.entries = slices.Delete(r.entries, i, i+1)
	if *e.count--; *e.count == 0 {
		delete(r.counts, e.group)
	}
	return e.group, true
}

// Len is how many items are listed.
func (r *Roll[T]) Len() int { return len(r.entries) }

// Count is how many of them belong to an address's group.
func (r *Roll[T]) Count(addr netip.Addr) int {
	if count := r.counts[Of(addr)]; count != nil {
		return *count
	}
	return 0
}

// Oldest returns the oldest item of an address's group.
func (r *Roll[T]) Oldest(addr netip.Addr) (item T, found bool) {
	group := Of(addr)
	for _, e := range r.entries {
		if e.group == group {
			return e.item, true
		}
	}
	return item, false
}

// Crowded returns the oldest item of the group that has the most, and how many that has.
func (r *Roll[T]) Crowded() (item T, count int) {
	for _, e := range r.entries {
		if *e.count > count {
			item, count = e.item, *e.count
		}
	}
	return item, count
}
