package announce

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

// relayPatience is how long the game socket, on this same PC, may take to answer.
const relayPatience = 100 * time.Millisecond

// broadcastRelay serves a host that listens on one address. Unix gives such a
// socket no broadcasts, so the relay hears them, asks the host, and passes its
// reply on from the same port.
type broadcastRelay struct {
	heard, host *net.UDPConn
	done        chan struct{}
}

// startRelay returns nil where no relay is needed or none can be had, as on
// Windows, which hands broadcasts to the game socket itself.
func startRelay(listen netip.AddrPort, network netif.Network) *broadcastRelay {
	broadcast, carried := network.Broadcast()
	if listen.Addr().IsUnspecified() || !carried {
		return nil
	}
	heard, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(broadcast, listen.Port())))
	if err != nil {
		return nil
	}
	host, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(listen))
	if err != nil {
		_ = heard.Close()
		return nil
	}
	relay := &broadcastRelay{heard: heard, host: host, done: make(chan struct{})}
	go relay.run()
	return relay
}

func (r *broadcastRelay) run() {
	defer close(r.done)
	buffer := make([]byte, link.MaxDatagram)
	for {
		size, from, err := r.heard.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || !beacon.IsProbe(buffer[:size]) {
			continue
		}
		if reply, ok := r.ask(buffer[:size]); ok {
			_, _ = r.heard.WriteToUDPAddrPort(reply, from) // The searcher asks again.
		}
	}
}

// ask skips replies that came too late for an earlier probe.
func (r *broadcastRelay) ask(probe []byte) (reply []byte, ok bool) {
	_ = r.host.SetDeadline(time.Now().Add(relayPatience))
	reply = make([]byte, len(probe))
	for _, err := r.host.Write(probe); err == nil; {
		var size int
		if size, err = r.host.Read(reply); err == nil && beacon.Answers(reply[:size], probe) {
			return reply[:size], true
		}
	}
	return nil, false
}

func (r *broadcastRelay) close() {
	_ = r.heard.Close()
	<-r.done
	_ = r.host.Close()
}
