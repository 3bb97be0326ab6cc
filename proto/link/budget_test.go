package link

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"github.com/flynn/noise"
)

// offerFrom returns the name of an offer that no other n shares.
func offerFrom(from netip.AddrPort, n int) (name handshakeName) {
	name.from = from
	binary.BigEndian.PutUint64(name.token[:], uint64(n)+1)
	return name
}

func (b *budget) try(now instant, name handshakeName) bool {
	_, allowed := b.allow(now, name, payerAt(name.from.Addr()), 0)
	return allowed
}

func newBudget() *budget { return &NewServer(ServerConfig{}).budget }

func TestOneAddressCannotUseUpTheHandshakeRate(t *testing.T) {
	b, greedy := newBudget(), 0
	enter := func(now instant, from netip.AddrPort) bool {
		in := b.try(now, offerFrom(from, int(now)))
		if in {
			b.reward(now, payerAt(from.Addr()))
		}
		return in
	}
	for now := clockStart; now < clockStart+10*time.Second; now += 100 * time.Microsecond {
		if enter(now, playerAddr(1, 0)) {
			greedy++
		}
		if now%(10*ms) == 0 && !enter(now, playerAddr(2, 0)) {
			t.Fatal("a friend was turned away")
		}
	}
	if greedy < 4000 || greedy > 4000+offerBurstPerIP {
		t.Fatalf("%d handshakes in ten seconds", greedy)
	}
}

func TestCreditIsSpentEarnedAndSharedByASlash64(t *testing.T) {
	b, addr, n := newBudget(), netip.MustParseAddr("2001:db8::"), 0
	spend := func(now instant, want int) {
		t.Helper()
		got := 0
		for range 2 * mostCredit {
			if addr, n = addr.Next(), n+1; b.try(now, offerFrom(netip.AddrPortFrom(addr, 9), n)) {
				got++
			}
		}
		if got != want {
			t.Fatalf("%d handshakes at %v, want %d", got, now-clockStart, want)
		}
	}
	spend(clockStart, startCredit)
	spend(clockStart+debtLife-1, 0)
	spend(clockStart+10*creditEvery, 10)
	for range mostCredit {
		b.reward(clockStart+time.Minute, payerAt(addr))
	}
	spend(clockStart+time.Minute, mostCredit)
}

func TestFloodsGetLittleAndShutNobodyOut(t *testing.T) {
	const flooders, lasts = 20, 20 * time.Second
	const most = flooders*(startCredit+int(lasts/creditEvery)) + offerBurstInDebt + int(lasts/offerEveryInDebt)
	for kind, c := range map[string]struct {
		offer func(n int) handshakeName
		most  int
		// within is how soon a player at a flooding address is answered, if they can be told apart.
		within time.Duration
	}{
		"fresh offers":     {func(n int) handshakeName { return offerFrom(playerAddr(n%flooders, n/flooders), n) }, flooders * (startCredit + 2), time.Second},
		"from a few ports": {func(n int) handshakeName { return offerFrom(playerAddr(n%flooders, n/flooders%4), n%2500+n/5000*2500) }, most, time.Second},
		"like clients": {func(n int) handshakeName {
			return offerFrom(playerAddr(n%flooders, n%2500+n/5000*2500), n%2500+n/5000*2500)
		}, most, 0},
	} {
		b, answered := newBudget(), 0
		var neighbourIn instant
		for n := range int(lasts / (100 * time.Microsecond)) {
			since := time.Duration(n) * 100 * time.Microsecond
			now := clockStart + since
			if b.try(now, c.offer(n)) {
				answered++
			}
			if since%offerEvery != 0 {
				continue
			}
			if !b.try(now, offerFrom(playerAddr(1000+n/2500, 9), n)) {
				t.Fatalf("%s: a new address was turned away at %v", kind, since)
			}
			if since >= lasts/2 && neighbourIn == 0 && b.try(now, offerFrom(playerAddr(3, 65000), 1<<40)) {
				neighbourIn = since
			}
		}
		if answered > c.most {
			t.Errorf("%s: %d answered, want at most %d", kind, answered, c.most)
		}
		if c.within > 0 && (neighbourIn == 0 || neighbourIn > lasts/2+c.within) {
			t.Errorf("%s: the player at a flooding address got in at %v", kind, neighbourIn)
		}
	}
}

func TestCountlessAddressesLeaveAReserveAndFewAccounts(t *testing.T) {
	b, known := newBudget(), playerAddr(1, 9)
	b.reward(clockStart, payerAt(known.Addr()))
	for n := range 600_000 {
		now := clockStart + time.Duration(n)*100*time.Microsecond
		from := netip.AddrPortFrom(netip.AddrFrom4([4]byte{11, byte(n >> 16), byte(n >> 8), byte(n)}), 9)
		if b.try(now, offerFrom(from, n)) && n%2 == 0 {
			b.reward(now, payerAt(from.Addr()))
		}
		if n%10_000 == 0 && n <= 100_000 {
			if !b.try(now, offerFrom(known, n)) {
				t.Fatal("an address with credit was turned away")
			}
			b.reward(now, payerAt(known.Addr()))
		}
		if len(b.accounts) > maxAccounts+int(sweepEvery/offerEveryInAll)+offerBurstInAll {
			t.Fatalf("%d accounts", len(b.accounts))
		}
	}
}

// bareOffer is an offer whose sender has no use for the answer.
func bareOffer(n int) []byte {
	offer := payload(n, offerSize)
	offer[0] = typeOffer
	return offer
}

func TestAFlushTakesOneStepAndOnlyAfterTheLinks(t *testing.T) {
	r := newRig(t, 1, clean)
	r.join()
	r.Run(100 * ms)
	const fit = offerBurstInAll - reserveStep
	for n := range fit + 1 {
		r.host.Receive(r.Now(), playerAddr(100+n, 9), bareOffer(n))
	}
	if err := r.host.conn.Send(Unreliable, nil, []byte("a hit")); err != nil {
		t.Fatal(err)
	}
	for flushes := range uint64(fit + 1) {
		next, counters := r.host.Flush(r.Now()), r.host.Counters()
		if counters.Offers != 1+flushes || counters.RateLimited != 1 || next.Equal(r.Now()) != (flushes < fit) {
			t.Fatalf("flush %d is next due in %v; %+v", flushes, next.Sub(r.Now()), counters)
		}
	}
}

func TestAnAnswerIsRepeatedOnlySoOften(t *testing.T) {
	r, answers := newRig(t, 1, clean), 0
	r.Tap = func(_, _ netip.AddrPort, _ []byte) bool { answers++; return false }
	for range 2 * maxHandshakeRepeats {
		r.host.Receive(r.Now(), playerAddr(1, 9), bareOffer(1))
		r.host.Flush(r.Now())
	}
	if answers != 1+maxHandshakeRepeats || r.host.Counters().Offers != 1 || r.host.Served() != 0 {
		t.Fatalf("%d answers; %+v", answers, r.host.Counters())
	}
}

func TestPlayersGetInFromAFloodingAddress(t *testing.T) {
	r, n := newRig(t, 1, clean), 0
	old := r.join()
	r.every(2*ms, func() bool {
		n++
		r.host.Receive(r.Now(), playerAddr(1, 10_000+n), bareOffer(n))
		r.host.port.Wake()
		return true
	})
	r.Run(time.Second)
	newcomer := r.addPlayer(playerAddr(1, 5001))
	r.await("the newcomer", offerEvery+4*clean.Delay, func() bool { return newcomer.conn != nil })

	// An offer that names a trusted link need not even wait.
	offer, before := bareOffer(0), r.host.Counters().Offers
	copy(offer[handshakeHead+keySize:], oldLink{old.conn.id, old.conn.fingerprint}.payload())
	r.host.Receive(r.Now(), playerAddr(1, 5002), offer)
	r.host.port.Wake()
	r.await("the answer", ms, func() bool { return r.host.Counters().Offers == before+1 })
}

func TestDHAgreesWithNoises(t *testing.T) {
	e := newRig(t, 1, clean).host.end
	if _, err := e.newHandshake(); err != nil {
		t.Fatal(err)
	}
	ours := &x25519{static: e.static}
	pair, _ := ours.GenerateKeypair(rand.NewChaCha8([32]byte{}))
	if want, _ := noise.DH25519.GenerateKeypair(rand.NewChaCha8([32]byte{})); !bytes.Equal(pair.Public, want.Public) {
		t.Fatalf("made %x, want %x", pair.Public, want.Public)
	}
	for _, private := range [][]byte{pair.Private, e.identity.Private[:]} {
		for _, public := range [][]byte{payload(1, keySize), make([]byte, keySize)} {
			got, err := ours.DH(private, public)
			want, wantErr := noise.DH25519.DH(private, public)
			if !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) {
				t.Errorf("with %x: %x, %v; want %x, %v", public, got, err, want, wantErr)
			}
		}
	}
}
