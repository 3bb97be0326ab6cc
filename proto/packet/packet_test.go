package packet

import (
	"bytes"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/profile"
)

func FuzzParse(f *testing.F) {
	f.Add(append(Header{Channel: 6, Reliable: true, Member: 63, Map: 1<<32 - 1, Visit: 300, Scope: 1<<64 - 1}.Append(nil), "payload"...))
	f.Add([]byte{1, 2, 0xff, 0xff, 0xff, 0xff, 0x7f, 0, 0})
	f.Fuzz(func(t *testing.T, message []byte) {
		header, payload, ok := Parse(message)
		if !ok {
			return
		}
		head := header.Append(nil)
		again, rest, ok := Parse(append(head, payload...))
		if !ok || again != header || !bytes.Equal(rest, payload) || len(head) > MaxHeader {
			t.Fatalf("%+v came back as %+v", header, again)
		}
	})
}

func TestRecipients(t *testing.T) {
	// Seats 0 (the owner), 1 and 2 share a map; 3 is on another and 63 is loading.
	from := func(sender int) Board {
		return Board{Sender: sender, Map: 1, Present: 0b1111 | Seat(63), Here: 0b111, Loading: Seat(63), Owner: Seat(0)}
	}
	loading := Board{Sender: 63, Present: 0b1111 | Seat(63), Loading: Seat(63)}
	for i, c := range []struct {
		board        Board
		route        profile.Route
		chosen, want Seats
		verdict      Verdict
	}{
		{from(1), profile.SameMap, 0, 0b101, Passed},
		{from(1), profile.SameMap, 0b1100, 0b100, Passed},
		{from(1), profile.SameMap, Seat(3), 0, AnotherMap},
		{from(1), profile.SameMap, Seat(63), 0, Loading},
		{from(1), profile.SameMap, Seat(1), 0, Alone},
		{from(0), profile.FromOwner, 0, 0b110, Passed},
		{from(1), profile.FromOwner, 0, 0, NotOwner},
		{from(1), profile.ToOwner, 0, 0b1, Passed},
		{from(1), profile.ToOwner, Seat(2), 0, NotOwner},
		{from(0), profile.ToOwner, 0, 0, IsOwner},
		{from(1), profile.Team, 0, 0b1101 | Seat(63), Passed},
		{loading, profile.Team, 0, 0b1111, Passed},
		{loading, profile.SameMap, 0, 0, Loading},
		{from(1), profile.Ours, 0, 0, OursChannel},
		{from(1), profile.Drop, 0, 0, DroppedChannel},
	} {
		if got, verdict := c.board.Recipients(c.route, c.chosen); got != c.want || verdict != c.verdict {
			t.Errorf("case %d: got %b (%v), want %b (%v)", i, got, verdict, c.want, c.verdict)
		}
	}
}
