package hub

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"net/netip"
	"testing"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// These are the parts' own rules. Package sim tests them together, through links.

func TestWhatLeavesTheGate(t *testing.T) {
	for steps, want := range map[string]string{
		// p and i add a patient and an impatient task, b begins a batch, s saves it and f fails it.
		"pib":    "[]",
		"pibs":   "[0 1]",
		"pbps":   "[0]",
		"pbpsbs": "[0 2]",
		"pibipf": "[1 3]",
		"pbfips": "[3 0]",
		"pbfsi":  "[0]",
	} {
		var g gate
		for i, step := range steps {
			map[rune]func(){
				'p': func() { g.afterSave(i) }, 'i': func() { g.afterSaveOrFailure(i) },
				'b': g.begin, 's': func() { g.saved(); g.failure = nil }, 'f': func() { g.fail(fs.ErrPermission) },
			}[step]()
		}
		var ready []task
		for _, w := range g.ready {
			ready = append(ready, w.task)
		}
		if fmt.Sprint(ready) != want {
			t.Errorf("%s: %v are ready, want %s", steps, ready, want)
		}
	}
}

func TestAFailingGateForgetsTheAnswersOfALinkThatEnds(t *testing.T) {
	var g gate
	ends, stays := &peer{}, &peer{}
	g.fail(fs.ErrPermission)
	for _, p := range []*peer{ends, stays, ends} {
		g.afterSave(answerTask{peer: p})
	}
	if g.forget(ends); len(g.next) != 1 || g.next[0].task != (answerTask{peer: stays}) {
		t.Errorf("it holds %v", g.next)
	}
}

func TestAnIdleHostsFailureStandsUntilTheDiskTakesAWrite(t *testing.T) {
	now := time.Unix(1, 0)
	identity, err := link.NewIdentity(rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	h, err := New(now, Config{Identity: identity, Rand: rand.Reader, Write: func(*kv.Changes) {}}, history.Rows{})
	if err != nil {
		t.Fatal(err)
	}
	h.Flush(now)
	h.Saved()
	h.SaveFailed(fs.ErrNotExist)
	waited := false
	h.WhenSaved(func() { waited = true })
	if h.Flush(now); !waited || !h.Failing() {
		t.Errorf("with nothing to write: waited %v, failing %v", waited, h.Failing())
	}
	h.RevokeLink()
	h.Flush(now)
	if h.Saved(); h.Failing() {
		t.Error("it fails still, after a write")
	}
}

func TestAnswersArePacedOnlyWhileOthersHunt(t *testing.T) {
	for crowded, want := range map[bool]uint64{false: answerBurst + 5, true: answerBurst} {
		a := answers{turn: &turn{now: time.Unix(1, 0)}}
		p := &peer{requests: requests{answerRate: rate.NewLimiter(answerRate, answerBurst)}}
		for n := range uint64(answerBurst + 5) {
			a.give(p, outcome{number: n + 1, refusal: &pb.Refusal{}}, func(*peer) bool { return crowded })
		}
		through := func() uint64 { return p.requests.answers[len(p.requests.answers)-1].Through }
		if through() != want || len(p.requests.answers[0].Refusals) != refusalsPerMessage {
			t.Errorf("crowded %v: answered through %d, want %d", crowded, through(), want)
		}
		a.now = a.now.Add(answerEvery)
		if a.givePaced(); through() != answerBurst+5 || !a.nextPaced.IsZero() {
			t.Errorf("crowded %v: later answered through %d", crowded, through())
		}
	}
}

func TestEachAddressKnocksAtItsOwnPace(t *testing.T) {
	d := door{core: core{turn: &turn{now: time.Unix(1, 0)}}, pace: map[[16]byte]*rate.Limiter{}}
	eager, other := netip.MustParseAddr("10.0.0.1").As16(), netip.MustParseAddr("10.0.0.2").As16()
	for n := range maxKnocksPerIP + 1 {
		if d.allow(eager) != (n < maxKnocksPerIP) {
			t.Errorf("knock %d", n+1)
		}
	}
	if !d.allow(other) {
		t.Error("another address was refused")
	}
	if d.now = d.now.Add(knockEvery); !d.allow(eager) || d.allow(eager) {
		t.Error("a pause did not give exactly one more knock")
	}
}

func TestTheLargestIdleUploadGivesWay(t *testing.T) {
	var u uploads
	pinned, large, small := &upload{pinned: true}, &upload{}, &upload{}
	chunk := make([]byte, maxUploaded/64-chunkOverhead)
	for up, chunks := range map[*upload]int{pinned: 32, large: 31, small: 1} {
		for range chunks {
			u.add(up, chunk)
		}
	}
	if u.held != maxUploaded {
		t.Fatalf("at the limit, %d bytes are held", u.held)
	}
	if u.add(small, []byte{1}); pinned.evicted || !large.evicted || small.evicted {
		t.Errorf("evicted: pinned %v, large %v, small %v", pinned.evicted, large.evicted, small.evicted)
	}
}

func FuzzLentPortrait(f *testing.F) {
	alone := pb.Encode(&pb.ToHost{Body: &pb.ToHost_Portrait{Portrait: &pb.Portrait{Data: []byte("face")}}})
	if lentPortrait(alone) == nil {
		f.Fatal("a portrait as the SDK sends it is copied")
	}
	f.Add(alone)
	f.Add(alone[:len(alone)-1])
	f.Add(append(pb.Encode(&pb.ToHost{Settled: 3}), alone...))
	f.Add(append(alone[:len(alone):len(alone)], pb.Encode(&pb.ToHost{Number: 1})...))
	f.Add(pb.Encode(&pb.ToHost{Body: &pb.ToHost_Portrait{Portrait: &pb.Portrait{Seat: 1, Data: []byte("face")}}}))
	f.Fuzz(func(t *testing.T, message []byte) {
		decoded := &pb.ToHost{}
		if lent := lentPortrait(message); lent != nil && (pb.Decode(message, decoded) != nil || !proto.Equal(lent, decoded)) {
			t.Errorf("%x is read as %v, and decoded as %v", message, lent, decoded)
		}
	})
}

func TestEntriesAreEncodedWithoutGarbage(t *testing.T) {
	var e encoder
	entries := []*pb.Entry{{Position: 4, Change: &pb.Entry_Flag{Flag: &pb.Flag{Id: 7, On: true}}}}
	e.encodeEntries(9, nil, &pb.Step{Rebased: true})
	want := pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Entries{Entries: &pb.Entries{Following: 2, Entries: entries}}})
	if got := e.encodeEntries(2, entries, nil); string(got) != string(want) {
		t.Errorf("got %x, want %x", got, want)
	}
	if allocs := testing.AllocsPerRun(100, func() { e.encodeEntries(2, entries, nil) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
