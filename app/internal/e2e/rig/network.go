package rig

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
)

// Network is a bridge that joins machines and leads nowhere else.
type Network struct {
	hub      *Machine
	name     string // of the interface on each machine
	subnet   string // the first three numbers of a /24
	machines int
}

// Machine is a pair of Linux namespaces: its own network, and its own empty /run
// for the daemons that a test starts. Both vanish with the test, even if it is killed.
type Machine struct {
	// IP is the machine's address on the network that it was last plugged into.
	IP     string
	t      testing.TB
	holder string // the id of a process that keeps the namespaces alive
}

// NewNetwork makes a network with no machine on it. It needs root on Linux.
func NewNetwork(t testing.TB) *Network {
	t.Helper()
	return NewNamedNetwork(t, "vpn0", "10.77.0")
}

// NewNamedNetwork is [NewNetwork] with a choice of interface name and of /24,
// given as its first three numbers.
func NewNamedNetwork(t testing.TB, name, subnet string) *Network {
	t.Helper()
	hub := NewMachine(t)
	// Without snooping the bridge floods multicast, as a VPN's virtual switch does.
	hub.Run("ip", "link", "add", "bridge0", "up", "type", "bridge", "mcast_snooping", "0")
	return &Network{hub: hub, name: name, subnet: subnet}
}

// NewMachine makes a machine that has only loopback. It needs root on Linux.
func NewMachine(t testing.TB) *Machine {
	t.Helper()
	Need(t, "unshare", "nsenter", "ip")
	if os.Geteuid() != 0 || exec.Command("unshare", "--net", "--mount", "true").Run() != nil {
		Unavailable(t, "making network namespaces needs root")
	}
	const hold = "mount -t tmpfs tmpfs /run && ip link set lo up && echo ready && exec cat"
	holder := StartCommand(t, exec.Command("unshare", "--net", "--mount", "sh", "-c", hold))
	holder.Line(0)
	return &Machine{t: t, holder: strconv.Itoa(holder.command.Process.Pid)}
}

// Machine makes a machine and plugs it in.
func (n *Network) Machine() *Machine {
	n.hub.t.Helper()
	machine := NewMachine(n.hub.t)
	n.Plug(machine)
	return machine
}

// Plug joins a machine to the network, with no default route.
func (n *Network) Plug(machine *Machine) {
	n.hub.t.Helper()
	n.machines++
	port := fmt.Sprintf("port%d", n.machines)
	machine.IP = fmt.Sprintf("%s.%d", n.subnet, n.machines)
	n.hub.Run("ip", "link", "add", port, "type", "veth", "peer", "name", n.name, "netns", machine.holder)
	n.hub.Run("ip", "link", "set", port, "master", "bridge0", "up")
	machine.Run("ip", "address", "add", machine.IP+"/24", "dev", n.name)
	machine.Run("ip", "link", "set", n.name, "up")
}

// Start runs a program on the machine; pass [Binary] for Lamplight.
func (m *Machine) Start(program string, args ...string) *Process {
	m.t.Helper()
	enter := []string{"--target", m.holder, "--net", "--mount", "--", program}
	return StartCommand(m.t, exec.Command("nsenter", append(enter, args...)...))
}

// Run runs a program on the machine to a successful end, and returns its output.
func (m *Machine) Run(program string, args ...string) []string {
	m.t.Helper()
	process := m.Start(program, args...)
	if status := process.Wait(); status != 0 {
		m.t.Fatalf("%s %q exited with %d: %s", program, args, status, process.Stderr())
	}
	return process.Lines()
}
