package link

// An endpoint keeps maxSpares buffers of up to spareSize.
const (
	maxSpares = 64
	spareSize = 128 << 10
)

// spares are Bulk buffers that all links share. Each link needs one for a moment
// now and then, such as for a portrait, and a crowd's own would fill the memory.
type spares [][]byte

// lend returns buffer, or a spare if it has no memory.
func (s *spares) lend(buffer []byte) []byte {
	if last := len(*s) - 1; cap(buffer) == 0 && last >= 0 {
		buffer, (*s)[last] = (*s)[last], nil
		*s = (*s)[:last]
	}
	return buffer
}

// reclaim takes a small buffer away if it is empty, and returns what is left.
func (s *spares) reclaim(buffer []byte) []byte {
	if len(buffer) > 0 || cap(buffer) == 0 || cap(buffer) > spareSize {
		return buffer
	}
	if len(*s) < maxSpares {
		*s = append(*s, buffer)
	}
	return nil
}
