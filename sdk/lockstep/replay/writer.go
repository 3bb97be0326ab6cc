package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/proto/ticks"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

var errClosed = errors.New("replay: the recording is closed")

// Writer records one unbroken run of ticks. Make one in Config.OnLoad, closing the
// one before, and give it each tick from Config.OnTick.
type Writer struct {
	out     *bufio.Writer
	hash    *xxhash.Digest
	header  Header
	last    ticks.Row
	count   int
	room    int
	scratch []byte
	err     error
}

// NewWriter begins a recording of master, which is about to run tick header.First.
func NewWriter(out io.Writer, header Header, master lockstep.Saver) (*Writer, error) {
	if err := header.check(); err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	state := master.Save(nil)
	sum := xxhash.Sum64(state)
	if header.First == 0 {
		state = nil
	}
	start, err := header.append(nil, sum, state)
	if err != nil {
		return nil, err
	}
	w := &Writer{
		out: bufio.NewWriter(out), hash: xxhash.New(), header: header, last: header.format().NewRow(), room: MaxSize - trailerSize,
	}
	if err := w.write(start); err != nil {
		return nil, err
	}
	return w, nil
}

// Tick adds the tick that master has just run. After an error it adds no more, and
// Close returns that error too, so a caller may leave the check until then.
func (w *Writer) Tick(inputs lockstep.Inputs, master lockstep.Saver) error {
	if w.err == nil {
		w.err = w.add(inputs, master)
	}
	return w.err
}

func (w *Writer) add(inputs lockstep.Inputs, master lockstep.Saver) error {
	format := w.header.format()
	switch next := w.header.First + w.count; {
	case inputs.Tick != next:
		return fmt.Errorf("replay: tick %d came in place of tick %d", inputs.Tick, next)
	case next >= ticks.MaxTick:
		return fmt.Errorf("replay: a match ends before tick %d", ticks.MaxTick)
	case inputs.Size != format.Size || len(inputs.Data) != len(w.last.Data) || bits.Len64(inputs.Present) > format.Seats:
		return fmt.Errorf("replay: the inputs of tick %d are not %d seats of %d bytes", next, format.Seats, format.Size)
	}
	w.scratch = master.Save(w.scratch[:0])
	sum, row := xxhash.Sum64(w.scratch), ticks.Row{Present: inputs.Present, Data: inputs.Data}
	w.scratch = binary.LittleEndian.AppendUint64(format.AppendDelta(w.scratch[:0], w.last, row), sum)
	if err := w.write(w.scratch); err != nil {
		return err
	}
	w.last.Set(row)
	w.count++
	return nil
}

func (w *Writer) write(data []byte) error {
	if len(data) > w.room {
		return ErrTooLarge
	}
	w.room -= len(data)
	_, err := io.MultiWriter(w.hash, w.out).Write(data)
	return err
}

// Close finishes the file, but does not close what it is written to. Unless writing
// itself failed, the file is sound even after an error, with the ticks before that.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return w.err
	}
	trailer := binary.LittleEndian.AppendUint32(nil, uint32(w.count))
	_, _ = w.hash.Write(trailer) // a hash takes everything
	trailer = append(binary.LittleEndian.AppendUint64(trailer, w.hash.Sum64()), endMark...)
	_, _ = w.out.Write(trailer) // Flush repeats the error
	err := w.out.Flush()
	if err == nil {
		err = w.err
	}
	w.err = errClosed
	return err
}
