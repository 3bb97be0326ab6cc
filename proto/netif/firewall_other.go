//go:build !linux

package netif

import "net/netip"

// dropsUnasked is tested only on Linux.
func (Network) dropsUnasked() bool { return false }

// Heard is empty outside Linux, where no network is Firewalled.
func Heard([]Network) []netip.Addr { return nil }
