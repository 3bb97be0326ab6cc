package netserver

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
)

const (
	// maxTraces bounds the work that tracing adds to each packet.
	maxTraces = 8
	// maxUnread is how many packets wait for one trace's reader.
	maxUnread = 4096
	// channels is how many a packet's header can name.
	channels = 256
)

// Traced is what became of one game packet.
type Traced = hub.Traced

// LeftOut is a member whom a packet was meant for and did not reach.
type LeftOut = hub.LeftOut

// The values of Traced.Where.
const (
	InSender    = hub.InSender
	OnServer    = hub.OnServer
	InRecipient = hub.InRecipient
)

// TraceFilter chooses packets. An empty list allows all.
type TraceFilter struct {
	Channels []int `json:"channels"`
	// Players are names, in any case: of the sender, a recipient or one left out.
	Players []string `json:"players"`
}

func (f TraceFilter) allows(p Traced) bool {
	if len(f.Channels) > 0 && !slices.Contains(f.Channels, p.Channel) {
		return false
	}
	named := func(name string) bool {
		return slices.ContainsFunc(f.Players, func(want string) bool { return strings.EqualFold(want, name) })
	}
	return len(f.Players) == 0 || named(p.From) || slices.ContainsFunc(p.To, named) ||
		slices.ContainsFunc(p.LeftOut, func(left LeftOut) bool { return named(left.Name) })
}

// Traffic counts what the games sent on a channel. Stopped is the packets among
// them that the server passed to nobody.
type Traffic struct{ Channel, Packets, Bytes, Stopped int }

// Trace follows game packets. The relay never waits for its reader: packets that
// find no room are only counted.
type Trace struct {
	server *Server
	filter TraceFilter

	mu      sync.Mutex
	unread  []Traced
	lost    int
	traffic map[int]Traffic
}

// Trace starts following game packets, until Close.
func (s *Server) Trace(filter TraceFilter) (*Trace, error) {
	t, err := &Trace{server: s, filter: filter, traffic: map[int]Traffic{}}, errStopped
	s.turn(func() {
		if err = nil; len(s.traces) == maxTraces {
			err = errors.New("too many traces are following this server; close one")
			return
		}
		s.traces = append(s.traces, t)
		s.hub.SetTracer(&s.traces)
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Close ends the trace. After the last one, packets cost what they did before.
func (t *Trace) Close() {
	s := t.server
	s.turn(func() {
		if s.traces = slices.DeleteFunc(s.traces, func(other *Trace) bool { return other == t }); len(s.traces) == 0 {
			s.hub.SetTracer(nil)
		}
	})
}

// Ended is closed when the server stops.
func (t *Trace) Ended() <-chan struct{} { return t.server.stopping }

// Packets returns those since the last call, and how many more were not kept.
func (t *Trace) Packets() (packets []Traced, lost int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	packets, lost, t.unread, t.lost = t.unread, t.lost, nil, 0
	return packets, lost
}

// Traffic returns the counts since the last call, by channel. They include the
// packets that a slow reader lost.
func (t *Trace) Traffic() []Traffic {
	t.mu.Lock()
	counts := t.traffic
	t.traffic = map[int]Traffic{}
	t.mu.Unlock()
	return slices.SortedFunc(maps.Values(counts), func(a, b Traffic) int { return a.Channel - b.Channel })
}

func (t *Trace) add(p Traced) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if p.Where != InRecipient && p.Channel >= 0 && p.Channel < channels {
		count := t.traffic[p.Channel]
		count.Channel, count.Packets, count.Bytes = p.Channel, count.Packets+1, count.Bytes+p.Size
		if p.Rule != "" {
			count.Stopped++
		}
		t.traffic[p.Channel] = count
	}
	if len(t.unread) < maxUnread {
		t.unread = append(t.unread, p)
	} else {
		t.lost++
	}
}

// traces is the hub's Tracer.
type traces []*Trace

func (all *traces) Packet(p Traced) {
	for _, t := range *all {
		if t.filter.allows(p) {
			t.add(p)
		}
	}
}

func (all *traces) Missed(count int) {
	for _, t := range *all {
		t.mu.Lock()
		t.lost += count
		t.mu.Unlock()
	}
}
