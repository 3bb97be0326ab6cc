package peers

import (
	"context"
	"encoding/binary"
	"io"
	"iter"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// A record is a message on a peer's wire: the length of the rest, the channel,
// the sender's seat above the recipients' four bits, then the game's bytes.
// A relay passes it on as it is. ENet has lengths of its own, and leaves ours out.
const (
	routeAt      = 2
	recordHeader = 3
)

func appendRecord(records []byte, player int, message workload.Message, data []byte) []byte {
	route := byte(player%workload.TeamSize)<<4 | message.To
	return append(append(records, byte(recordHeader-1+len(data)), message.Channel, route), data...)
}

// wholeRecords yields the records in data, up to one that is cut off.
func wholeRecords(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(data) > 0 && int(data[0]) < len(data) {
			size := 1 + int(data[0])
			if !yield(data[:size]) {
				return
			}
			data = data[size:]
		}
	}
}

// readRecords hands over all the whole records that each read brings, until the stream ends.
func readRecords(stream io.Reader, handle func(records []byte)) {
	buffer := make([]byte, 4096)
	for held := 0; ; {
		size, err := stream.Read(buffer[held:])
		if err != nil {
			return
		}
		held += size
		whole := 0
		for record := range wholeRecords(buffer[:held]) {
			whole += len(record)
		}
		handle(buffer[:whole])
		held = copy(buffer, buffer[whole:held])
	}
}

func (p Player) receiveRecords(records []byte) {
	for record := range wholeRecords(records) {
		p.Receive(record[min(recordHeader, len(record)):])
	}
}

// greet tells a relay the player's number, and waits for it to come back.
func (p Player) greet(ctx context.Context, relay interface {
	io.ReadWriter
	SetReadDeadline(time.Time) error
},
) error {
	defer context.AfterFunc(ctx, func() { _ = relay.SetReadDeadline(time.Now()) })()
	number := binary.BigEndian.AppendUint16(nil, uint16(p.Number))
	if _, err := relay.Write(number); err != nil {
		return err
	}
	_, err := io.ReadFull(relay, number)
	return err
}
