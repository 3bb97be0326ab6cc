package rig

import "strings"

// IPCommands runs commands of the ip program, such as "link set vpn0 down", with no pause between them.
func (m *Machine) IPCommands(commands ...string) {
	m.t.Helper()
	batch := m.Start("ip", "-batch", "-")
	batch.Send(commands...)
	if batch.CloseInput(); batch.Wait() != 0 {
		m.t.Fatalf("ip %s: %s", strings.Join(commands, "; "), batch.Stderr())
	}
}

// Firewall drops all that the machine has not asked for, but for what IPv6 needs to find its neighbours.
func (m *Machine) Firewall() {
	m.t.Helper()
	Need(m.t, "nft")
	m.Run("nft", `table inet ordinary { chain input { type filter hook input priority 0; policy drop;
		iif lo accept; ct state established,related accept; icmpv6 type { nd-neighbor-solicit, nd-neighbor-advert } accept; }; }`)
}
