//go:build !windows

package desktop

import (
	"context"
	"errors"
)

var errNotWindows = errors.New("only the Windows firewall can be changed from here; in yours, allow UDP port 31620 and TCP port 31621")

// Firewall reports whether the Windows firewall lets friends in.
func Firewall() FirewallState { return FirewallNotNeeded }

// AllowInFirewall adds this program to the Windows firewall, and fails elsewhere.
func AllowInFirewall(context.Context) error { return errNotWindows }

// WriteFirewallRules is the administrator's half of [AllowInFirewall].
func WriteFirewallRules(context.Context) error { return errNotWindows }
