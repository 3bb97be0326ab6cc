package link

import "time"

// service does all that is due on the link, and returns when more will be.
func (c *Conn) service() instant {
	if c.isGone() {
		c.stop(TimedOut)
	}
	if c.state < ending {
		c.detectLoss()
		c.sendChallenge()
		c.transmit()
		c.forgetSettled()
		c.trim()
	}
	if c.state == lingering && c.doneLingering() {
		c.stop(ClosedHere)
	}
	if c.state == ending {
		c.finish(c.reason)
		return never
	}
	return c.nextDeadline()
}

func (c *Conn) isGone() bool { return c.end.now >= c.lastHeard+GoneAfter }

func (c *Conn) doneLingering() bool {
	if c.lingerUntil == 0 {
		c.lingerUntil = c.end.now + linger
	}
	unacked := c.outboxes[Reliable].pieces.len() + c.outboxes[Control].pieces.len()
	return unacked == 0 || c.end.now >= c.lingerUntil
}

func (c *Conn) nextDeadline() instant {
	next := min(c.lastHeard+GoneAfter, c.lastAsked+c.pingInterval(), c.acks.deadline(), c.lossDeadline(), c.repeatDeadline())
	if c.state == lingering {
		next = min(next, c.lingerUntil)
	}
	if c.congestion.hasRoom(paced) && c.hasWork(paced) {
		next = min(next, c.congestion.pacer.paceAt)
	}
	return max(next, c.end.now+1)
}

func (c *Conn) pingInterval() time.Duration {
	// A client cannot use a new link until it hears from the server on it.
	unconfirmed := c.stats.DatagramsReceived == 0 && c.end.now < c.lastHeard+finishLife
	if c.hunting || unconfirmed {
		return huntingPing
	}
	return idlePing
}

// stop ends the link without calling the handler, which finish does later.
func (c *Conn) stop(why CloseReason) {
	if c.state >= ending {
		return
	}
	if c.state == lingering {
		why = ClosedHere // whatever came after, this end closed first
	}
	c.state, c.reason = ending, why
	c.end.wake(c)
}

// finish says goodbye, frees the link and tells the handler. The reason of an
// earlier stop takes precedence.
func (c *Conn) finish(why CloseReason) {
	if c.state == ended {
		return
	}
	c.stop(why)
	if c.reason != ClosedByPeer {
		c.sayGoodbye()
	}
	c.state = ended
	c.inboxes, c.jigsaws = [classCount]inbox{}, [jigsawCount]jigsaw{}
	c.release()
	c.end.remove(c)
	c.end.handler.Closed(c.end.wall, c, c.reason)
}

// trim gives back the memory that a past burst took: Bulk's at once, the rest now and then.
func (c *Conn) trim() {
	bulk := &c.outboxes[Bulk].bytes
	bulk.buffer = c.end.spares.reclaim(bulk.buffer)
	if c.end.now < c.trimAt {
		return
	}
	c.trimAt = c.end.now + trimEvery
	for class := range c.outboxes {
		c.outboxes[class].bytes.trim()
		c.outboxes[class].pieces.trim()
		if in := &c.inboxes[class]; len(in.partial) == 0 && cap(in.partial) > 2*MaxGame {
			in.partial = nil
		}
	}
	c.history.trim()
	c.runs.trim()
}
