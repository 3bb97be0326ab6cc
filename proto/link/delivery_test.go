package link

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// boundarySizes are the sizes around every change in how a message is framed.
func boundarySizes(class Class) (sizes []int) {
	for _, edge := range []int{1, 126, 128, maxPiece, MaxDatagram, 2 * maxPiece, 28 * maxPiece, 32 << 10} {
		sizes = append(sizes, edge-1, edge, edge+1)
	}
	return append(sizes, class.maxMessage()-1, class.maxMessage())
}

func TestHundredThousandMessagesAcrossWrapAround(t *testing.T) {
	t.Parallel()
	const full = 100_000
	total := testsize.Pick(t, full, 10_000)
	r := newRig(t, 1, hostile)
	p := r.join()
	edges := boundarySizes(Reliable)
	message := func(n int) []byte {
		if n%499 == 0 {
			return payload(n, edges[n/499%len(edges)])
		}
		return payload(n, n%90)
	}
	sent, received := 0, 0
	r.host.onReceived = func(_ *Conn, m Message) {
		if m.Class != Reliable || !bytes.Equal(m.Body, message(received)) {
			t.Fatalf("message %d is wrong: class %d, %d bytes", received, m.Class, len(m.Body))
		}
		received++
	}
	r.every(2*ms, func() bool {
		r.send(&p.side, Reliable, message(sent))
		sent++
		return sent < total
	})
	r.await("every message", time.Duration(total)*2*ms+2*time.Second, func() bool { return received == total })
	r.Run(5 * time.Second)

	stats := p.conn.Stats()
	if received != total || p.conn.Queued(Reliable) != 0 {
		t.Errorf("received %d, with %d bytes still queued", received, p.conn.Queued(Reliable))
	}
	if total == full && (stats.DatagramsSent <= 1<<16 || r.host.conn.inboxes[Reliable].next <= 1<<16) {
		t.Errorf("the numbers did not wrap: %+v", stats)
	}
	if stats.Resent > uint64(total)*6/10 {
		t.Errorf("%d resends, where a third of the messages would do", stats.Resent)
	}
	r.expectEvents(&p.side, "opened")
}

func TestEveryClassAndSizeBothWaysUnderLoss(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		r := newRig(t, seed, hostile)
		p := r.join()
		for _, from := range []*side{&p.side, &r.host.side} {
			for class := Reliable; class <= Bulk; class++ {
				for n, size := range boundarySizes(class) {
					r.send(from, class, payload(n, size))
				}
			}
		}
		want := 3 * len(boundarySizes(Bulk))
		r.await("every message", 30*time.Second, func() bool { return len(p.got) == want && len(r.host.got) == want })
		for _, got := range [][]Message{p.got, r.host.got} {
			var next [classCount]int
			for _, m := range got {
				n := next[m.Class]
				if !bytes.Equal(m.Body, payload(n, boundarySizes(m.Class)[n])) {
					t.Fatalf("seed %d: message %d of class %d is wrong", seed, n, m.Class)
				}
				next[m.Class]++
			}
		}
	}
}

func TestBurstKeepsItsOrderAcrossClassesAndLeavesAtOnce(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	var want []Message
	for n := range 400 {
		m := Message{Class: Class(n * n % 7 % 3), Body: payload(n, 64)}
		if n == 200 {
			m = Message{Class: Unreliable, Body: payload(n, MaxGame)}
		}
		want = append(want, m)
		if err := p.conn.Send(m.Class, m.Body[:6], m.Body[6:]); err != nil {
			t.Fatal(err)
		}
	}
	p.port.Wake()
	r.Run(clean.Delay)
	same := func(a, b Message) bool { return a.Class == b.Class && bytes.Equal(a.Body, b.Body) }
	if !slices.EqualFunc(r.host.got, want, same) {
		t.Fatalf("got %d of %d messages, or not in order", len(r.host.got), len(want))
	}
}

func TestUnreliableArrivesAtMostOnceWithRisingOrder(t *testing.T) {
	r := newRig(t, 2, hostile)
	p := r.join()
	sizes := boundarySizes(Unreliable)[3:]
	message := func(n int) []byte { return append(payload(n, sizes[n%len(sizes)]-2), byte(n>>8), byte(n)) }
	orders := make([]uint64, 600)
	long := 0
	r.host.onReceived = func(_ *Conn, m Message) {
		n := int(m.Body[len(m.Body)-2])<<8 | int(m.Body[len(m.Body)-1])
		if orders[n] != 0 || m.Order == 0 || !bytes.Equal(m.Body, message(n)) {
			t.Fatalf("message %d came twice or damaged", n)
		}
		orders[n] = m.Order
		if len(m.Body) > maxPiece {
			long++
		}
	}
	for n := range orders {
		r.send(&p.side, Unreliable, message(n))
		r.Run(time.Duration(n%2) * 100 * ms)
	}
	orders = slices.DeleteFunc(orders, func(order uint64) bool { return order == 0 })
	if len(orders) < 200 || long < 50 || !slices.IsSorted(orders) || p.conn.Stats().Resent != 0 {
		t.Fatalf("%d arrived, %d of them long; sorted: %v", len(orders), long, slices.IsSorted(orders))
	}
}

func TestSendLimits(t *testing.T) {
	r := newRig(t, 1, clean)
	c := r.join().conn
	for class := range Class(classCount) {
		if err := c.Send(class, []byte{1}, make([]byte, class.maxMessage())); !errors.Is(err, ErrTooLarge) {
			t.Errorf("class %d, one byte too many: %v", class, err)
		}
		for range class.maxQueued() >> 14 {
			if err := c.Send(class, nil, make([]byte, 1<<14)); err != nil {
				t.Fatal(err)
			}
		}
		want := ErrQueueFull
		if class == Unreliable {
			want = nil
		}
		if err := c.Send(class, nil, []byte{1}); !errors.Is(err, want) || c.Queued(class) != class.maxQueued() {
			t.Errorf("class %d, full: %v, %d queued", class, err, c.Queued(class))
		}
	}
	if c.Stats().Dropped != 1 || c.Send(classCount, nil, nil) == nil {
		t.Errorf("dropped %d, or an unknown class was taken", c.Stats().Dropped)
	}
	var err error
	for sent := 0; err == nil && sent <= maxQueuedPieces; sent++ {
		err = c.Send(Reliable, nil, nil)
	}
	if !errors.Is(err, ErrQueueFull) {
		t.Errorf("endless empty messages: %v", err)
	}
	c.Close()
	if err := c.Send(Control, nil, nil); !errors.Is(err, ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestSameSeedGivesSameBytes(t *testing.T) {
	transcript := func(seed uint64) string {
		r := newRig(t, seed, hostile)
		hash := sha256.New()
		r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
			hash.Write(datagram)
			return true
		}
		r.host.onOpened = func(c *Conn) { _ = c.Send(Control, nil, payload(1, 20_000)) }
		for n := range 8 {
			r.addPlayer(playerAddr(n, 5000))
		}
		r.Run(3 * time.Second)
		r.host.Close(r.Now())
		return string(hash.Sum(nil))
	}
	first := transcript(7)
	if transcript(7) != first || transcript(8) == first {
		t.Fatal("the bytes must depend on the seed, and on nothing else")
	}
}

// A datagram held back while 16-bit piece numbers go all the way round must not
// pass for the piece that now has its number.
func TestVeryLateDatagramIsNotMistakenForNew(t *testing.T) {
	r := newRig(t, 1, simnet.Path{Delay: ms})
	p := r.join()
	r.Run(100 * ms)
	var late []byte
	r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
		late, r.Tap = bytes.Clone(datagram), nil
		return false
	}
	r.send(&p.side, Reliable, []byte("first"))
	r.Run(0)
	for range 1<<16 - 1 {
		r.send(&p.side, Reliable, nil)
	}
	r.Run(time.Second)
	r.Send(p.port.Addr(), hostAddr, late)
	r.Run(time.Second)
	if len(r.host.got) != 1<<16 || r.host.Counters().Replayed != 0 {
		t.Fatalf("%d messages; %+v", len(r.host.got), r.host.Counters())
	}
}

func TestLongNumbersAfterManyLostDatagrams(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	r.SetIsolated(hostAddr.Addr(), true)
	for range 70_000 {
		p.conn.sendBare(false)
	}
	r.SetIsolated(hostAddr.Addr(), false)
	r.send(&p.side, Control, []byte("still here"))
	r.await("the message", clean.Delay, func() bool { return len(r.host.got) == 1 })
}

func TestAPatientMessageWaitsToShareADatagram(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	r.Run(200 * ms)
	patiently := func() {
		r.host.Flush(r.Now())
		if err := r.host.conn.SendWithin(250*ms, Control, nil, []byte("later")); err != nil {
			t.Fatal(err)
		}
		r.host.port.Wake()
	}
	expect := func(after time.Duration, want int) {
		t.Helper()
		if r.Run(after); len(p.got) != want {
			t.Fatalf("%d messages have arrived, want %d", len(p.got), want)
		}
	}
	patiently()
	expect(260*ms, 0)
	expect(20*ms, 1)
	patiently()
	r.send(&r.host.side, Reliable, []byte("now"))
	expect(30*ms, 3)
}
