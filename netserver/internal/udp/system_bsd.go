//go:build unix && !linux

package udp

import "runtime"

type controlLength uint32

// The numbers are those of macOS. The other systems choose each answer's address themselves.
const (
	hasPacketInfo      = runtime.GOOS == "darwin"
	packetInfo4        = 0x1a
	packetInfo6        = 0x2e
	receivePacketInfo6 = 0x3d
)
