package peers

import (
	"crypto/rand"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// lamplightClient is the SDK on the benchmark's socket, driven as coop.Dial drives
// it: one reader and one timer. It has no fallback to TCP, which would pass the proxy by.
type lamplightClient struct {
	client *coop.Client
	driver *coop.Driver
	// problem is the first thing that went wrong.
	problem atomic.Pointer[error]
	// asked gets the time at which the client first asked for a world, and loaded that at which it had one.
	asked, loaded chan time.Time

	mu       sync.Mutex
	timer    *time.Timer
	deadline time.Time // what timer is set for
	closed   bool
}

func newKey() (key [32]byte) {
	_, _ = rand.Read(key[:]) // never fails
	return key
}

func dialLamplight(player Player, key [32]byte) (*lamplightClient, error) {
	rules, err := coop.LoadProfile("bloodborne")
	if err != nil {
		return nil, err
	}
	c := &lamplightClient{asked: make(chan time.Time, 1), loaded: make(chan time.Time, 1)}
	platform := coop.Platform{
		PrivateKey: key, Now: time.Now, Rand: rand.Reader, FlushAt: c.arm,
		WriteTo: func(datagram []byte, to netip.AddrPort) { _, _ = player.Socket.WriteToUDPAddrPort(datagram, to) },
	}
	c.timer = time.AfterFunc(time.Hour, c.tick)
	config := coop.Config{Host: player.Server.String(), Name: fmt.Sprint("Player ", player.Number), Profile: rules}
	if c.client, c.driver, err = coop.New(config, platform); err != nil {
		c.timer.Stop()
		return nil, err
	}
	go c.read(player)
	c.tick()
	return c, nil
}

// arm only moves the timer closer; firing early is harmless.
func (c *lamplightClient) arm(next time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed && !next.IsZero() && (c.deadline.IsZero() || next.Before(c.deadline)) {
		c.deadline = next
		c.timer.Reset(time.Until(next))
	}
}

func (c *lamplightClient) tick() {
	c.mu.Lock()
	c.deadline = time.Time{}
	c.mu.Unlock()
	c.arm(c.driver.Flush(time.Now()))
}

func (c *lamplightClient) read(player Player) {
	buffer, owner := make([]byte, 2048), 0
	for {
		size, from, err := player.Socket.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		now := time.Now()
		c.driver.Receive(now, from, buffer[:size])
		c.arm(c.driver.Flush(now))
		for event := range c.client.Events() {
			switch e := event.(type) {
			case *coop.Packet:
				player.Receive(e.Data)
			case *coop.TeamChanged:
				// The SDK asks as soon as it learns of the team's world, and sends that as the frame ends.
				if note(c.asked, now) {
					c.client.Flush()
				}
			case *coop.WorldLoaded:
				note(c.loaded, now)
			case *coop.OwnerChanged:
				if e.Seat != owner && player.NewOwner != nil {
					player.NewOwner()
				}
				owner = e.Seat
			case *coop.Done:
				if e.Err != nil {
					c.problem.CompareAndSwap(nil, new(e.Err))
				}
			case *coop.Refused:
				c.problem.CompareAndSwap(nil, new(fmt.Errorf("refused: %s", e.Reason)))
			}
		}
	}
}

// note keeps a time unless one is kept already, and reports whether it did.
func note(first chan<- time.Time, now time.Time) bool {
	select {
	case first <- now:
		return true
	default:
		return false
	}
}

// Send leaves the recipients to the channel's route.
func (c *lamplightClient) Send(message workload.Message, data []byte) error {
	return c.client.Send(int(message.Channel), data)
}

func (c *lamplightClient) Flush() error {
	c.client.Flush()
	if problem := c.problem.Load(); problem != nil {
		return *problem
	}
	return nil
}

func (c *lamplightClient) Close() {
	c.client.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.timer.Stop()
}
