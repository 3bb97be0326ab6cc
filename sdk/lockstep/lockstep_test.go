package lockstep

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

// walk has only the three functions that a game must.
type walk struct {
	at, steps []int
}

func (w *walk) Initialize(setup Setup) {
	w.at, w.steps = make([]int, setup.Seats), make([]int, setup.Seats)
}

func (w *walk) SetInput(in Inputs) {
	for seat := range w.steps {
		w.steps[seat] = int(in.Of(seat)[0])
	}
}

func (w *walk) Update() {
	for seat, step := range w.steps {
		w.at[seat] += step
	}
}

func newWalk(t *testing.T, config Config[*walk]) (s *Session[*walk], frame func(time.Duration, ...[]byte) error) {
	now := time.Unix(1, 0)
	config.New, config.Now = func() *walk { return &walk{} }, func() time.Time { return now }
	s, err := Local(config, Setup{InputSize: 1, TickRate: 50})
	if err != nil {
		t.Fatal(err)
	}
	return s, func(elapsed time.Duration, inputs ...[]byte) error {
		now = now.Add(elapsed)
		_, err := s.Frame(inputs...)
		return err
	}
}

func TestLocalMultiplayer(t *testing.T) {
	s, frame := newWalk(t, Config[*walk]{Seats: 2})
	for range 101 {
		if err := frame(10*time.Millisecond, []byte{1}, []byte{3}); err != nil {
			t.Fatal(err)
		}
	}
	if m, p := s.Master().at, s.Predicted().at; s.Status().Tick != 50 || m[0] != 50 || m[1] != 150 || p[1] != 153 {
		t.Fatalf("after a second: tick %d, master %v, predicted %v", s.Status().Tick, m, p)
	}
	if _ = frame(time.Hour); s.Status().Tick > 65 {
		t.Errorf("a pause was made up for with %d ticks", s.Status().Tick-50)
	}
	if allocs := testing.AllocsPerRun(100, func() { _ = frame(10 * time.Millisecond) }); allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

func TestAWrongInputIsDroppedAndTheFrameGoesOn(t *testing.T) {
	s, frame := newWalk(t, Config[*walk]{})
	_ = frame(0, []byte{2})
	if frame(20*time.Millisecond, []byte{9, 9}) == nil || frame(20*time.Millisecond, []byte{9}, []byte{9}) == nil {
		t.Error("no error")
	}
	if got := s.Master().at[0]; got != 4 {
		t.Errorf("walked %d", got)
	}
}

func TestSmoothingHasAStateOfItsOwn(t *testing.T) {
	s, frame := newWalk(t, Config[*walk]{Smooth: func(smoothed, predicted *walk, _ time.Duration) {
		smoothed.at[0] += (predicted.at[0] - smoothed.at[0]) / 2
	}})
	_ = frame(0, []byte{0})
	_ = frame(time.Millisecond, []byte{100})
	if m, sm, p := s.Master().at[0], s.Smoothed().at[0], s.Predicted().at[0]; m != 0 || sm != 50 || p != 100 {
		t.Errorf("master %d, smoothed %d, predicted %d", m, sm, p)
	}
}

func TestABadSetupIsRefused(t *testing.T) {
	config := Config[*walk]{New: func() *walk { return &walk{} }, Seats: 2}
	for _, setup := range []Setup{{Seats: 65}, {Seats: 1}, {InputSize: 17}, {TickRate: -1}} {
		if _, err := Local(config, setup); err == nil {
			t.Errorf("%+v was taken", setup)
		}
	}
}

func TestADamagedSnapshotIsRefusedWithItsCause(t *testing.T) {
	state := bytes.Repeat([]byte("state"), 1000)
	packed, _ := packState(state)
	if got, err := unpackState(packed); err != nil || !bytes.Equal(got, state) {
		t.Fatal(err)
	}
	with := func(at int, value byte) []byte {
		damaged := bytes.Clone(packed)
		damaged[at] = value
		return damaged
	}
	for cause, damaged := range map[string][]byte{
		"cut short": packed[:len(packed)-9], "format 2": with(0, 2), "the limit": with(4, 0x7f), "checksum": with(6, ^packed[6]),
	} {
		if _, err := unpackState(damaged); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzUnpackState(f *testing.F) {
	packed, _ := packState([]byte("state"))
	f.Add(packed)
	f.Fuzz(func(t *testing.T, packed []byte) {
		if state, err := unpackState(packed); err == nil {
			if again, _ := packState(state); !bytes.Equal(again[:snapshotHeader], packed[:snapshotHeader]) {
				t.Fatal("a state was taken that its header does not describe")
			}
		}
	})
}
