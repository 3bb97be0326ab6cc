package load

import (
	"net"
	"testing"
	"time"
)

func TestQuantilesRoundUpByAtMostOnePercent(t *testing.T) {
	var d delays
	for i := range 1000 {
		d.add(time.Duration(i+1) * time.Millisecond)
	}
	for q, want := range map[float64]float64{0.5: 500, 0.99: 990, 1: 1000} {
		if got := ms(d.quantile(q)); got < want || got > want*1.011 {
			t.Errorf("quantile %v is %v ms, want %v", q, got, want)
		}
	}
}

func TestShaperQueuesThenDrops(t *testing.T) {
	start := time.Unix(1, 0)
	var got []time.Duration
	s := shaper{perByte: 10 * time.Microsecond, queue: 15 * time.Millisecond, distance: 20 * time.Millisecond}
	s.deliver = func(at time.Time, _ []byte) { got = append(got, at.Sub(start)) }
	for range 3 {
		s.take(start, make([]byte, 1000-headerBytes))
	}
	s.release(start.Add(time.Second))
	if len(got) != 2 || got[0] != 30*time.Millisecond || got[1] != 40*time.Millisecond || s.dropped != 1 {
		t.Errorf("delivered at %v and dropped %d, want 30 ms, 40 ms and 1", got, s.dropped)
	}
}

func TestSocketKeepsClientsApart(t *testing.T) {
	host, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = host.Close() }()
	s, err := openSocket(host.LocalAddr().(*net.UDPAddr).AddrPort())
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()

	var sent time.Time
	addr := [4]byte{127, 1, 2, 3}
	s.unstamped = append(s.unstamped, &sent)
	s.queue(addr, []byte("up"))
	s.flush()
	_ = host.SetReadDeadline(time.Now().Add(patience))
	_, from, err := host.ReadFromUDPAddrPort(make([]byte, 16))
	if err != nil || from.Addr().As4() != addr {
		t.Fatalf("the host heard %v: %v", from, err)
	}
	if _, err := host.WriteToUDPAddrPort([]byte("down"), from); err != nil {
		t.Fatal(err)
	}
	heard := false
	for !heard && time.Since(sent) < patience {
		s.receive(func(to [4]byte, arrived time.Time, datagram []byte) {
			if heard = true; to != addr || string(datagram) != "down" || arrived.Before(sent) || arrived.After(time.Now()) {
				t.Errorf("%v got %q at %v, after sending at %v", to, datagram, arrived, sent)
			}
		})
	}
	if !heard {
		t.Error("no answer came")
	}
}
