// Package link carries messages between a client and a server over any
// datagram carrier: sealed, acknowledged, resent and paced. docs/reference/protocol.md
// gives the bytes.
//
// The package is a state machine. It owns no socket, clock, goroutine or random
// source, so the same inputs give the same datagrams, and nothing in it is safe
// for concurrent use. A driver does three things in a loop:
//
//	for each datagram that arrived: endpoint.Receive(now, from, datagram)
//	for each thing to say:          conn.Send(class, head, body)
//	next := endpoint.Flush(now)     // then sleep until next, or more input
//
// Messages and acks wait for Flush, so that one turn of the loop shares
// datagrams. Flush must follow every Receive, Send, Close or setter.
//
// Inside, a message is cut into pieces, and a datagram holds frames, each a
// piece or a word of the link's own. Datagrams and pieces are numbered apart:
// a datagram's number is its nonce and is what the peer acknowledges, and the
// sender remembers which pieces rode in it. Any piece can therefore be put in
// any datagram, any number of times.
//
// Small pieces are repeated without waiting to hear of a loss: on a lossy path,
// when one leaves alone, and when an ack that should have named one does not.
//
// Pieces leave by one of two lanes. The urgent lane sends at once, in the order
// queued. The paced lane takes Bulk, and whatever was queued behind a backlog in
// its own class. It finds the path's rate with trains of datagrams (ramp.go),
// gauges the round trip just below that rate (gauge.go), and then holds the queue
// a few milliseconds above it (cruise.go).
package link
