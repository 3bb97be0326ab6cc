package hub

import "github.com/lamplight-coop/lamplight/proto/pb"

// encoder marshals the messages that are sent at once, and makes no garbage. A link copies
// what it is given, so each result need only last until the next.
type encoder struct {
	buffer []byte

	// These wrap entries, which a crowd is sent more often than anything else.
	message pb.ToPlayer
	body    pb.ToPlayer_Entries
	entries pb.Entries
}

func (e *encoder) encode(m *pb.ToPlayer) []byte {
	e.buffer = pb.Append(e.buffer[:0], m)
	return e.buffer
}

// encodeEntries takes a step that may be nil.
func (e *encoder) encodeEntries(following uint32, entries []*pb.Entry, step *pb.Step) []byte {
	e.message.Body, e.body.Entries = &e.body, &e.entries
	e.entries.Following, e.entries.Entries, e.entries.Step = following, entries, step
	return e.encode(&e.message)
}
