package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/sdk/lockstep"
	"github.com/lamplight-coop/lamplight/sdk/lockstep/dump"
)

var update = flag.Bool("update", false, "write the fixture of a new format")

func open(t *testing.T, file []byte) *Replay {
	t.Helper()
	r, err := Read(bytes.NewReader(file))
	must(t, err)
	return r
}

func TestARecordingVerifies(t *testing.T) {
	for _, first := range []int{0, 40, 100} {
		file, want := record(t, first)
		r := open(t, file)
		if !reflect.DeepEqual(r.Header, Header{"sparks", "1.0", setup, first}) || r.Ticks != 100-first {
			t.Errorf("read %+v and %d ticks", r.Header, r.Ticks)
		}
		if got, err := r.Verify(&sparks{}, nil); got != want || err != nil {
			t.Errorf("from tick %d: %x, %v; want %x", first, got, err, want)
		}
	}
}

// The fixture was recorded on amd64.
func TestFixture(t *testing.T) {
	const path = "testdata/format1.replay"
	file, want := record(t, 40)
	if *update {
		must(t, os.WriteFile(path, file, 0o600))
	}
	r, err := ReadFile(path)
	must(t, err)
	if got, err := r.Verify(&sparks{}, nil); got != want || err != nil {
		t.Errorf("got %x, %v; want %x", got, err, want)
	}
	if stored, _ := os.ReadFile(path); !bytes.Equal(stored, file) {
		t.Error("this build writes another file")
	}
}

func TestADivergenceIsFoundAtItsTickAndField(t *testing.T) {
	file, _ := record(t, 0)
	r := open(t, file)
	var good, bad bytes.Buffer
	_, err := r.Verify(&sparks{}, dump.NewWriter(&good).Write)
	must(t, err)
	var divergence *DivergenceError
	if _, err = r.Verify(&sparks{slipAt: 61}, dump.NewWriter(&bad).Write); !errors.As(err, &divergence) || divergence.Tick != 61 || divergence.Start {
		t.Errorf("got %v", err)
	}
	if d, err := dump.Diff(&good, &bad); d == nil || d.Tick != 61 || d.Field != "state.random.State" {
		t.Errorf("the dumps give %v, %v", d, err)
	}
	r.Setup.Seed++
	if _, err = r.Verify(&sparks{}, nil); err == nil || !strings.Contains(err.Error(), "before tick 0") {
		t.Errorf("another start gives %v", err)
	}
}

// seal gives a changed file the hash that it should have.
func seal(file []byte) []byte {
	if end := len(file) - trailerSize + 4; end >= 0 {
		binary.LittleEndian.PutUint64(file[end:], xxhash.Sum64(file[:end]))
	}
	return file
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	good, _ := record(t, 0)
	refuse := func(file []byte, want error, detail string) {
		t.Helper()
		if _, err := Read(bytes.NewReader(file)); !errors.Is(err, want) || !strings.Contains(err.Error(), detail) {
			t.Fatalf("got %v, want %v and %q", err, want, detail)
		}
	}
	with := func(at int, value byte) []byte {
		file := bytes.Clone(good)
		file[at] = value
		return file
	}
	for at := range good {
		refuse(good[:at], ErrCut, "")
		if at >= len(magic)+2 && at < len(good)-len(endMark) {
			refuse(with(at, good[at]^4), ErrDamaged, "checksum")
		}
	}
	refuse([]byte("hello"), ErrNotReplay, "")
	refuse(with(8, 2), ErrNewer, "format 2")
	refuse(append(bytes.Clone(good), 0), ErrDamaged, "follows its end")
	refuse(seal(with(18, 65)), ErrDamaged, "seats is 65")
	refuse(seal(with(24, 255)), ErrDamaged, "first tick")
	refuse(seal(with(36, 255)), ErrDamaged, "header")
	refuse(seal(with(62, 63)), ErrDamaged, "tick 0 cannot be read")
	refuse(seal(with(len(good)-trailerSize, 9)), ErrDamaged, "claims 9")

	path := filepath.Join(t.TempDir(), "large")
	must(t, os.WriteFile(path, good, 0o600))
	must(t, os.Truncate(path, MaxSize+1))
	if _, err := ReadFile(path); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a large file gives %v", err)
	}
}

func TestAWriterKeepsTheTicksBeforeAnError(t *testing.T) {
	for want, spoil := range map[string]func(*Writer, *lockstep.Inputs){
		"tick 5 came in place of tick 1": func(_ *Writer, in *lockstep.Inputs) { in.Tick = 5 },
		"not 3 seats of 2 bytes":         func(_ *Writer, in *lockstep.Inputs) { in.Data = nil },
		"at most 128 MiB":                func(w *Writer, _ *lockstep.Inputs) { w.room = 8 },
	} {
		var out bytes.Buffer
		game, in := &sparks{}, lockstep.Inputs{Size: 2, Data: make([]byte, 6)}
		game.Initialize(setup)
		w, err := NewWriter(&out, Header{Setup: setup}, game)
		must(t, err)
		must(t, w.Tick(in, game))
		in.Tick++
		spoil(w, &in)
		if err := w.Tick(in, game); err == nil || !strings.Contains(err.Error(), want) || !errors.Is(w.Close(), err) {
			t.Errorf("got %v, want %q from Tick and Close", err, want)
		}
		if w.Close() == nil || open(t, out.Bytes()).Ticks != 1 {
			t.Errorf("after %q the file is not closed with one tick", want)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	game := &sparks{}
	game.Initialize(setup)
	if _, err := NewWriter(io.Discard, Header{}, game); err == nil {
		t.Error("a header with no seats was taken")
	}
	gone, out := io.Pipe()
	gone.Close()
	w, err := NewWriter(out, Header{Setup: setup}, game)
	must(t, err)
	if err := w.Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, first := range []int{0, 97} {
		file, _ := record(f, first)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := Read(bytes.NewReader(seal(bytes.Clone(file))))
		if err != nil {
			return
		}
		next := r.First
		for in := range r.Inputs() {
			if in.Tick != next || len(in.Data) != r.Setup.Seats*r.Setup.InputSize {
				t.Fatalf("tick %d is %+v", next, in)
			}
			next++
		}
		if next != r.First+r.Ticks {
			t.Fatalf("%d ticks end at %d", r.Ticks, next)
		}
		_, _ = r.Verify(&sparks{}, nil) // must not panic
	})
}
