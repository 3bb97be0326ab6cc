package e2e

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/proto/invite"
)

// playAt starts a console that knows only one of the host's addresses, and waits until it has changed a world.
func playAt(t *testing.T, guest *rig.Machine, linkText, address string) *rig.Process {
	t.Helper()
	link, err := invite.Parse(linkText)
	if err != nil {
		t.Fatal(err)
	}
	link.Addrs = []netip.AddrPort{netip.AddrPortFrom(netip.MustParseAddr(address), invite.DefaultPort)}
	console := guest.Start(rig.Binary(), "console", "--name", "Ada", "--game", "bloodborne", link.String())
	console.Send("create", "ready", "start", "flag 7 on")
	awaitText(t, console, `"ok":true`, 4)
	return console
}

func awaitText(t *testing.T, p *rig.Process, text string, times int) {
	t.Helper()
	rig.Eventually(t, fmt.Sprintf("%s, %d times", text, times), func() bool { return strings.Count(strings.Join(p.Lines(), "\n"), text) == times })
}

func TestAHostAnswersFromTheAddressThatAFirewalledGuestCalled(t *testing.T) {
	t.Parallel()
	lan := rig.NewNetwork(t)
	host, guest := lan.Machine(), lan.Machine()
	// Left to itself the system would answer from the first address of each family.
	host.Run("sh", "-ec", `ip address add 10.77.0.50/24 dev vpn0
		ip address add fd77::1/64 dev vpn0 nodad
		ip address add fd77::50/64 dev vpn0 nodad preferred_lft 0`)
	guest.Run("ip", "address", "add", "fd77::2/64", "dev", "vpn0", "nodad")
	guest.Block("iifname vpn0 meta l4proto udp ct state != established")
	guest.Block("udp sport 31620 ip saddr " + host.IP) // even if a search has called there
	guest.Block("udp sport 31620 ip6 saddr fd77::1")
	host.Block("meta l4proto tcp")
	link := host.Start(rig.Binary(), "serve").Line(0)
	for _, address := range []string{"10.77.0.50", "fd77::50"} {
		playAt(t, guest, link, address).Kill()
	}
}

func TestAPlayerOnTCPJoinsPastRequestsThatNeverEnd(t *testing.T) {
	t.Parallel()
	const requests = 576
	lan := rig.NewNetwork(t)
	host, guest := lan.Machine(), lan.Machine()
	host.Block("udp dport 31620")
	guest.Run("sh", "-ec", "for n in 11 12 13; do ip address add 10.77.0.$n/24 dev vpn0; done")
	link := host.Start(rig.Binary(), "serve").Line(0)
	var conns []net.Conn
	hold := func(from string, count int) {
		t.Helper()
		if err := guest.Inside(func() error {
			for range count {
				conn, err := net.DialTCP("tcp", &net.TCPAddr{IP: net.ParseIP(from)}, &net.TCPAddr{IP: net.ParseIP(host.IP), Port: invite.DefaultPort + 1})
				if err != nil {
					return err
				}
				t.Cleanup(func() { _ = conn.Close() })
				conns = append(conns, conn)
				_, _ = io.WriteString(conn, "POST /v1/host HTTP/1.1\r\nHost: a\r\nContent-Length: 1000\r\n\r\n") // it may have been dropped already
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	for _, from := range []string{"10.77.0.11", "10.77.0.12", "10.77.0.13"} {
		hold(from, requests/3)
	}
	hold(guest.IP, requests) // the player's own address
	console := playAt(t, guest, link, host.IP)
	awaitText(t, console, `{"event":"carrier","over_tcp":true}`, 1)

	deadline := time.Now().Add(rig.Patience)
	for i, conn := range conns {
		_ = conn.SetDeadline(deadline)
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("request %d is still open", i)
		}
	}
	console.Send("flag 8 on")
	awaitText(t, console, `"ok":true`, 5)
}
