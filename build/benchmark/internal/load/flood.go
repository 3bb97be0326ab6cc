package load

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"io"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	floodRate      = 10_000 // offers a second
	floodAddresses = 20
	// floodPorts has each port of each address send four times a second, as a client does.
	floodPorts = floodRate / floodAddresses / 4
	// A client makes a new offer after repeating one for five seconds.
	offerRepeats = 20
	// tokenAt is where a handshake's datagrams have its 8-byte name.
	tokenAt = 1
)

// flood offers handshakes to the generator's host, and never says who it is.
type flood struct {
	host    netip.AddrPort
	sockets [floodPorts]*socket
	// finishes makes it repeat each offer as a client does, and finish each that is answered.
	finishes bool

	identity  link.Identity
	ephemeral [32]byte
	offer     []byte
	finished  map[string][]byte // by answer

	began          time.Time
	sent, answered int
}

func floodAddress(n int) [4]byte { return [4]byte{127, 200, 0, byte(1 + n%floodAddresses)} }

func newFlood(host netip.AddrPort, finishes bool) (f *flood, err error) {
	f = &flood{host: host, finishes: finishes, ephemeral: newKey(), finished: map[string][]byte{}}
	f.identity, err = link.NewIdentity(rand.Reader)
	for i := 0; i < floodPorts && err == nil; i++ {
		f.sockets[i], err = openSocket(host)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	_, written := f.dial(make([]byte, 8))
	f.offer, f.began = written.last, time.Now()
	return f, nil
}

// lastWritten is a link.Carrier.
type lastWritten struct{ last []byte }

func (w *lastWritten) WriteTo(datagram []byte, _ netip.AddrPort) { w.last = bytes.Clone(datagram) }

// dial returns a client that has made its offer. All have one ephemeral key, so that
// their offers differ only in the token, and cost nothing until one is answered.
func (f *flood) dial(token []byte) (*link.Client, *lastWritten) {
	written := &lastWritten{}
	client := link.NewClient(link.ClientConfig{
		Identity: f.identity, Rand: io.MultiReader(bytes.NewReader(token), bytes.NewReader(f.ephemeral[:])), Carrier: written,
		Addrs: []netip.AddrPort{f.host}, Verify: func(link.Key, netip.AddrPort) bool { return true },
	})
	client.Flush(time.Now())
	return client, written
}

// pass sends the offers that are due, from one port after another.
func (f *flood) pass() (busy bool) {
	const callers = floodAddresses * floodPorts
	owed := int(time.Since(f.began).Seconds() * floodRate)
	for due := min(owed, f.sent+floodBatch); f.sent < due; f.sent++ {
		s, caller, token := f.sockets[f.sent/floodAddresses%floodPorts], f.sent%callers, f.sent
		if f.sent%floodAddresses == 0 {
			s.receive(func(to [4]byte, _ time.Time, datagram []byte) { f.hear(s, to, datagram) })
		}
		if f.finishes { // each caller changes its offer at another time
			token = (f.sent/callers+caller/floodAddresses)/offerRepeats*callers + caller
		}
		binary.BigEndian.PutUint64(f.offer[tokenAt:], uint64(token))
		if s.queue(floodAddress(caller), f.offer); f.sent+1 == due || (f.sent+1)%floodAddresses == 0 {
			s.flush()
		}
	}
	return f.sent < owed
}

func (f *flood) hear(s *socket, to [4]byte, datagram []byte) {
	if len(datagram) < tokenAt+8 || datagram[0] != f.offer[0]+1 { // the type after an offer's is an answer's
		return
	}
	if f.answered++; f.finishes {
		s.queue(to, f.finishFor(datagram))
	}
}

// finishFor does the public-key work once for an answer, however often the host repeats it.
func (f *flood) finishFor(answer []byte) []byte {
	if f.finished[string(answer)] == nil {
		client, written := f.dial(answer[tokenAt : tokenAt+8])
		client.Receive(time.Now(), f.host, answer)
		f.finished[string(answer)] = written.last
	}
	return f.finished[string(answer)]
}

func (f *flood) close() {
	for _, s := range f.sockets {
		if s != nil {
			s.close()
		}
	}
}
