package coop

import "github.com/lamplight-coop/lamplight/proto/pb"

// maxPending bounds the requests that wait through an outage.
const maxPending = 1 << 16

// Request names something that was asked for. Its Done event carries the same value.
type Request uint64

// requests keeps each request until it is answered, so that a new link can
// repeat it under the same number.
type requests struct {
	last    Request
	number  uint64
	settled uint64
	pending []pending
	sent    int // how many of pending are out on this link
}

type pending struct {
	request Request
	message *pb.ToHost
}

func (c *Client) newRequest() Request {
	c.requests.last++
	return c.requests.last
}

// settle finishes a request that need not, or cannot, go to the host.
func (c *Client) settle(err error) Request {
	request := c.newRequest()
	c.emit(&Done{Request: request, Err: err})
	c.signal()
	return request
}

// ask queues a request. It leaves with the next Flush.
func (c *Client) ask(m *pb.ToHost) Request {
	r := &c.requests
	switch {
	case c.status.State == StateClosed:
		return c.settle(ErrClosed)
	case len(r.pending) >= maxPending:
		return c.settle(ErrBusy)
	}
	r.number++
	m.Number = r.number
	request := c.newRequest()
	r.pending = append(r.pending, pending{request, m})
	c.sendRequests()
	return request
}

// askNow is ask for the lobby, which has no frames to wait for.
func (c *Client) askNow(m *pb.ToHost) Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	request := c.ask(m)
	c.transmit(c.platform.Now())
	return request
}

func (c *Client) refuse(kind, cause error) Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settle(&refusal{kind, cause.Error()})
}

func (c *Client) sendRequests() {
	for r := &c.requests; r.sent < min(len(r.pending), pb.Window) && !c.seedOut(); r.sent++ {
		m := r.pending[r.sent].message
		m.Settled = r.settled
		if !c.say(m) {
			return
		}
		c.urgent = true
	}
}

func (c *Client) answered(m *pb.Answers) {
	r, refusals := &c.requests, m.GetRefusals()
	for r.sent > 0 && r.pending[0].message.GetNumber() <= m.GetThrough() {
		first := r.pending[0]
		r.pending[0] = pending{}
		r.pending, r.sent, r.settled = r.pending[1:], r.sent-1, first.message.GetNumber()

		done := &Done{Request: first.request}
		if len(refusals) > 0 && refusals[0].GetNumber() == r.settled {
			done.Err, refusals = refusalError(refusals[0]), refusals[1:]
		}
		c.replica.reportAnswered(first.message)
		c.emit(done)
	}
	c.sendRequests()
	c.sendSnapshotRequests()
}

func (c *Client) failRequests() {
	for _, p := range c.requests.pending {
		c.emit(&Done{Request: p.request, Err: ErrClosed})
	}
	c.requests.pending = nil
}
