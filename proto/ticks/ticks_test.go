package ticks

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

func TestLogGivesBackWhatItWasGiven(t *testing.T) {
	for _, format := range []Format{{1, 1}, {9, 3}, {64, 16}} {
		random := rand.New(rand.NewPCG(1, uint64(format.Seats)))
		log, rows := NewLog(format), []Row{format.NewRow()}
		for len(rows) < 3000 {
			var row Row
			row.Set(log.Last())
			for range random.IntN(1 + format.Seats*random.IntN(4)) {
				row.Data[random.IntN(len(row.Data))]++
			}
			row.Present ^= uint64(random.IntN(10)/9) << random.IntN(format.Seats)
			log.Append(format.AppendDelta(nil, log.Last(), row))
			rows = append(rows, row)
		}
		if forgot := log.First() > 0; forgot != (format.Seats == 64) || len(log.deltas) > keptBytes {
			t.Fatalf("%v: the log starts at %d and has %d bytes", format, log.First(), len(log.deltas))
		}
		from := log.First() + 100
		copied, ok := FromHistory(format, log.History(from))
		if !ok || copied.Next() != log.Next() || copied.Chain(log.Next()) != log.Chain(log.Next()) {
			t.Fatalf("%v: a history does not continue its log", format)
		}
		for _, tick := range []int{from, from + 1, from + 77, log.Next()} {
			if !reflect.DeepEqual(copied.RowBefore(tick), rows[tick]) {
				t.Fatalf("%v: the row before %d differs", format, tick)
			}
		}
	}
}

func TestUnchangedInputsCostAlmostNothing(t *testing.T) {
	format := Format{64, 16}
	if delta := format.AppendDelta(nil, format.NewRow(), format.NewRow()); len(delta) != 1 {
		t.Errorf("an unchanged tick takes %d bytes", len(delta))
	}
	var runs []byte
	for range 200 {
		runs = AppendRun(runs, []byte{1, 2})
	}
	if !bytes.Equal(runs, []byte{200, 1, 2}) {
		t.Errorf("200 equal inputs are %v", runs)
	}
}

func TestChainTellsOrderApart(t *testing.T) {
	a, b := NewLog(Format{1, 1}), NewLog(Format{1, 1})
	a.Append([]byte{0})
	a.Append([]byte{presenceFollows, 1})
	b.Append([]byte{presenceFollows, 1})
	b.Append([]byte{0})
	if a.Chain(2) == b.Chain(2) {
		t.Error("two orders of the same ticks have one chain")
	}
}

func FuzzHistory(f *testing.F) {
	f.Add(uint8(9), []byte{0}, []byte{0x81, 1, 0, 3, 7, 7, 0})
	f.Fuzz(func(t *testing.T, seats uint8, base, deltas []byte) {
		format := Format{int(seats%64) + 1, 2}
		log, ok := FromHistory(format, &pb.MatchHistory{First: 5, Base: base, Deltas: deltas})
		if !ok {
			return
		}
		again, ok := FromHistory(format, log.History(log.First()))
		if !ok || !reflect.DeepEqual(again.Last(), log.Last()) || log.Last().Present>>1>>(format.Seats-1) != 0 {
			t.Fatal("a history that was read cannot be read again")
		}
	})
}

func FuzzMessages(f *testing.F) {
	f.Add(Pulse{Term: 1, Next: 300, Count: 1, Deltas: []byte{0}}.Append(nil))
	f.Add(Report{Term: 1, Gap: true, Seats: []byte{3}, Size: 2, First: 9, Runs: []byte{4, 1, 2}}.Append(nil))
	f.Fuzz(func(t *testing.T, message []byte) {
		if pulse, ok := ParsePulse(message); ok {
			if again, _ := ParsePulse(pulse.Append(nil)); !reflect.DeepEqual(again, pulse) {
				t.Fatalf("%+v became %+v", pulse, again)
			}
		}
		if report, ok := ParseReport(message); ok {
			count := 0
			for range report.Inputs {
				count++
			}
			if again, _ := ParseReport(report.Append(nil)); !reflect.DeepEqual(again, report) || count != report.Ticks() {
				t.Fatalf("%+v became %+v, with %d inputs", report, again, count)
			}
		}
	})
}
