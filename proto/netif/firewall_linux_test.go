package netif

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"testing"

	"golang.org/x/sys/unix"
)

func neighbour(state uint16) []byte {
	data, _ := binary.Append(nil, binary.NativeEndian, struct {
		Header    unix.NdMsg
		Attribute unix.RtAttr
		Address   [4]byte
	}{unix.NdMsg{Ifindex: 3, State: state}, unix.RtAttr{Len: 8, Type: unix.NDA_DST}, [4]byte{10, 0, 0, 7}})
	return data
}

func TestOnlyANeighbourThatHasBeenHeardCounts(t *testing.T) {
	if index, address := parseNeighbour(neighbour(unix.NUD_STALE)); index != 3 || address != netip.MustParseAddr("10.0.0.7") {
		t.Errorf("got %v on interface %d", address, index)
	}
	if _, address := parseNeighbour(neighbour(unix.NUD_INCOMPLETE)); address.IsValid() {
		t.Errorf("got %v, which has never answered", address)
	}
}

func FuzzParseNeighbour(f *testing.F) {
	f.Add(neighbour(unix.NUD_REACHABLE))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, address := parseNeighbour(data); !bytes.Contains(data, address.AsSlice()) {
			t.Errorf("%v is not in %x", address, data)
		}
	})
}
