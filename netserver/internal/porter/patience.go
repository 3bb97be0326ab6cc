package porter

import (
	"io"
	"net/http"
	"time"
)

// writeChunk is the most that one wait is for, so that a long write shows its progress.
const writeChunk = 16 << 10

// patience is how much longer a peer may keep the server waiting.
type patience struct {
	limits *Limits
	left   time.Duration
}

func newPatience(limits *Limits) patience { return patience{limits, limits.Patience} }

func (p *patience) spend(waited time.Duration, bytes int) {
	earned := time.Duration(bytes) * time.Second / time.Duration(p.limits.LeastRate)
	p.left = min(p.left-waited+earned, p.limits.MostPatience)
}

// Write drops a peer that reads too slowly. It uses a timer, since the deadline is the handler's.
func (c *Conn) Write(data []byte) (written int, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	for written < len(data) && err == nil {
		if c.stalled == nil {
			c.stalled = time.AfterFunc(c.patience.left, c.drop)
		} else {
			c.stalled.Reset(c.patience.left)
		}
		began := time.Now()
		var count int
		count, err = c.Conn.Write(data[written:min(written+writeChunk, len(data))])
		c.stalled.Stop()
		c.patience.spend(time.Since(began), count)
		written += count
	}
	return written, err
}

// paceBodies gives a body that the handler reads as long as it keeps coming.
func paceBodies(next http.Handler, limits *Limits) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Body != http.NoBody {
			paced := *r // the server goes on using its own
			paced.Body = &body{ReadCloser: r.Body, conn: ConnOf(r), patience: newPatience(limits)}
			r = &paced
		}
		next.ServeHTTP(w, r)
	})
}

type body struct {
	io.ReadCloser
	conn     *Conn
	patience patience
	ended    bool // from then on the deadline is the server's again
}

func (b *body) Read(into []byte) (int, error) {
	began := time.Now()
	if !b.ended {
		_ = b.conn.SetReadDeadline(began.Add(b.patience.left)) // if it is closed, the read says so
	}
	count, err := b.ReadCloser.Read(into)
	b.patience.spend(time.Since(began), count)
	b.ended = b.ended || err != nil
	return count, err
}
