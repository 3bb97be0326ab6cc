package beacon

import "github.com/lamplight-coop/lamplight/proto/invite"

// Ports returns the UDP ports at which a search looks for a host: the default
// one, then those that a host moves to when it is taken. Each leaves the next
// port free for TCP.
func Ports() []uint16 {
	return []uint16{invite.DefaultPort, invite.DefaultPort + 2, invite.DefaultPort + 4, invite.DefaultPort + 6}
}
