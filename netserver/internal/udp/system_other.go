//go:build !linux

package udp

// Only Linux says how much of a datagram socket's send buffer is in use.

func sendBufferSize(descriptor) int { return 0 }

func unsent(descriptor) int { return 0 }
