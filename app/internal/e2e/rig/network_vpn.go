package rig

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
)

// Tunnel joins two machines that are on one network by WireGuard: the kernel's,
// or else wireguard-go. Each gets the interface name and its address, given with
// a prefix length, and a route to the other.
func Tunnel(name string, a *Machine, addressA string, b *Machine, addressB string) {
	t := a.t
	t.Helper()
	Need(t, "wg")
	machines, addresses := [2]*Machine{a, b}, [2]string{addressA, addressB}
	var keys [2]*ecdh.PrivateKey
	for i := range keys {
		var err error
		if keys[i], err = ecdh.X25519().GenerateKey(rand.Reader); err != nil {
			t.Fatal(err)
		}
	}
	const port = "51820"
	encode := base64.StdEncoding.EncodeToString
	for i, machine := range machines {
		keyFile := filepath.Join(t.TempDir(), "key")
		if err := os.WriteFile(keyFile, []byte(encode(keys[i].Bytes())), 0o600); err != nil {
			t.Fatal(err)
		}
		peer := netip.MustParsePrefix(addresses[1-i]).Addr().String()
		machine.addWireGuard(name)
		machine.Run("wg", "set", name, "listen-port", port, "private-key", keyFile,
			"peer", encode(keys[1-i].PublicKey().Bytes()), "allowed-ips", peer, "endpoint", machines[1-i].IP+":"+port)
		machine.Run("ip", "link", "set", name, "up")
		machine.Run("ip", "route", "add", peer, "dev", name)
	}
	for i, machine := range machines {
		machine.Run("ip", "address", "add", addresses[i], "dev", name)
	}
}

func (m *Machine) addWireGuard(name string) {
	m.t.Helper()
	if m.Start("ip", "link", "add", name, "type", "wireguard").Wait() == 0 {
		return
	}
	Need(m.t, "wireguard-go")
	if _, err := os.Stat("/dev/net/tun"); err != nil {
		Unavailable(m.t, "wireguard-go needs /dev/net/tun")
	}
	m.Start("wireguard-go", "--foreground", name)
	Eventually(m.t, "wireguard-go to start", func() bool { return m.Start("wg", "show", name).Wait() == 0 })
}

// Block drops the inbound packets that an nftables expression matches, such as
// "udp dport 5353", until unblock is called.
func (m *Machine) Block(match string) (unblock func()) {
	m.t.Helper()
	Need(m.t, "nft")
	table := "inet t" + rand.Text()
	m.Run("nft", fmt.Sprintf("table %s { chain input { type filter hook input priority 0; %s drop; }; }", table, match))
	return func() { m.Run("nft", "delete table "+table) }
}

// StandInTailscale serves a status document on the machine where tailscaled
// would, and refuses the requests that it would.
func (m *Machine) StandInTailscale(status []byte) {
	m.t.Helper()
	m.Run("mkdir", "/run/tailscale")
	listener, err := net.Listen("unix", "/proc/"+m.holder+"/root/run/tailscale/tailscaled.sock")
	if err != nil {
		m.t.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET local-tailscaled.sock/localapi/v0/status", func(w http.ResponseWriter, r *http.Request) {
		if r.Referer() != "" || r.Header.Get("Origin") != "" {
			http.Error(w, "refused", http.StatusForbidden)
			return
		}
		_, _ = w.Write(status)
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: Patience}
	go func() { _ = server.Serve(listener) }()
	m.t.Cleanup(func() { _ = server.Close() })
}
