package discovery

import (
	"net/netip"
	"slices"
	"time"
)

const (
	// paceEvery and paceBurst make 400 probes a second: a /24 in two thirds of one.
	paceEvery = 20 * time.Millisecond
	paceBurst = 8
	// sweepRounds is the rounds between sweeps, so that a host that starts later is listed within 3 s.
	sweepRounds = 2
	// wideEvery makes one sweep in eight a wide one, which is four times the traffic.
	wideEvery = 8
)

type target struct {
	address   netip.AddrPort
	from      netip.Addr // zero leaves the choice to the system
	broadcast bool
}

// schedule orders the probes that are due. It owns no socket or clock.
type schedule struct {
	around surroundings
	// urgent goes before sweeping, so that no sweep makes a listed host look silent.
	urgent   []target
	sweeping []netip.AddrPort
	rounds   int // since the last sweep began
	sweeps   int
}

// see takes in the surroundings, and starts over with a wide sweep if they
// offer an address that they did not before, as when a VPN comes up.
func (s *schedule) see(around surroundings) {
	before := map[netip.AddrPort]bool{}
	for _, address := range s.around.sweep(true) {
		before[address] = true
	}
	s.around = around
	if slices.ContainsFunc(around.sweep(true), func(address netip.AddrPort) bool { return !before[address] }) {
		s.sweeps = 0
		s.startSweep()
	}
}

// round queues one second's probes, in place of any that the last left over.
func (s *schedule) round(candidates []netip.AddrPort) {
	s.urgent = nil
	for _, address := range s.around.broadcasts() {
		s.urgent = append(s.urgent, target{address: address, broadcast: true})
	}
	for _, address := range candidates {
		s.add(address)
	}
	s.urgent = append(s.urgent, s.around.multicasts()...)
	s.rounds++
	s.sweepIfDue()
}

func (s *schedule) sweepIfDue() {
	if s.rounds >= sweepRounds && len(s.sweeping) == 0 {
		s.startSweep()
	}
}

func (s *schedule) add(address netip.AddrPort) {
	s.urgent = append(s.urgent, target{address: address})
}

func (s *schedule) startSweep() {
	s.sweeping = s.around.sweep(s.sweeps%wideEvery == 0)
	s.sweeps++
	s.rounds = 0
}

func (s *schedule) idle() bool { return len(s.urgent)+len(s.sweeping) == 0 }

// next takes the probes for one step of the pace.
func (s *schedule) next() []target {
	var due []target
	for len(due) < paceBurst && !s.idle() {
		if len(s.urgent) > 0 {
			due, s.urgent = append(due, s.urgent[0]), s.urgent[1:]
		} else {
			due, s.sweeping = append(due, target{address: s.sweeping[0]}), s.sweeping[1:]
		}
	}
	s.sweepIfDue() // A wide sweep outlasts its rounds.
	return due
}
