package inputs

import (
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/ticks"
)

// pass lets time go by, in which some members are heard and none plays.
func (b *bench) pass(span time.Duration, heard ...int) {
	for end := b.now.Add(span); b.now.Before(end); b.now = b.Advance(b.now) {
		for _, member := range heard {
			b.Report(b.now, member, ticks.Report{Term: 1, Seats: b.members[member].seats, Size: 2}.Append(nil))
		}
	}
}

// awaitingAState has member 1 join a match that member 0 has played.
func awaitingAState(t *testing.T, played int) *bench {
	b := newBench(t, false)
	b.join(0, nil, true)
	b.play(0, played)
	if b.join(1, nil, true); !b.answers[1].GetSnapshot() {
		t.Fatalf("no state is promised: %v", b.answers[1])
	}
	return b
}

func TestDonorsTakeTurns(t *testing.T) {
	b := awaitingAState(t, 17_000)
	b.Join(b.now, 2, &pb.MatchJoin{Term: 1, Saves: true, History: b.log.History(b.log.Next())})
	b.pass(3*donorSilence+time.Second, 0, 2)
	if !slices.Equal(b.donors, []int{0, 2, 0, 2}) {
		t.Errorf("asked %v", b.donors)
	}
}

func TestADonorStillSendingAnOldStateIsNotAskedAgain(t *testing.T) {
	b := awaitingAState(t, 17_000)
	b.pass(donorSilence+time.Second, 0)
	for range 20 {
		b.State(b.now, 0, &pb.MatchState{Term: 1, Id: 1, Data: []byte{1}})
		b.pass(time.Second, 0)
	}
	if len(b.donors) != 2 {
		t.Errorf("asked %d times", len(b.donors))
	}
}

func TestWithNoStateToBeHadAWholeLogIsReplayed(t *testing.T) {
	for name, fail := range map[string]func(*bench){
		"leaves":      func(b *bench) { b.Leave(0); b.pass(time.Second) },
		"crashes":     func(b *bench) { b.pass(orphanedAfter + time.Second) },
		"cannot send": func(b *bench) { b.pass(orphanedAfter+time.Second, 0) },
	} {
		b := awaitingAState(t, 1000)
		fail(b)
		if answer := b.answers[1]; answer.GetSnapshot() || answer.GetFrom() == nil || b.log.Next() < 1000 {
			t.Errorf("the donor %s: at tick %d, the answer is %v", name, b.log.Next(), answer)
		}
	}
}

func TestNoStateIsGivenUpForThatOfASilentMember(t *testing.T) {
	b := newBench(t, false)
	b.join(0, nil, true)
	b.play(0, 16_000)
	history := b.log.History(15_900)
	b.play(0, 17_000)
	b.pass(2 * time.Second)
	if b.join(1, history, true); b.answers[1].GetFrom() != nil {
		t.Errorf("the answer is %v", b.answers[1])
	}
}
