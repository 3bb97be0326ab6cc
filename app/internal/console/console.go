// Package console is a scriptable game: a command a line in, a JSON object a
// line out. It makes its calls and reads its events as the bridge does;
// docs/reference/console.md is its manual.
package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// tick polls while nothing happens, so that the console never counts as quiet,
	// and retries a send that found the queue full.
	tick     = 200 * time.Millisecond
	busyTick = 2 * time.Millisecond
	// firstAnswer is how long a host has to answer at all.
	firstAnswer = 20 * time.Second
	// lastAnswer is how long an outage may hold up the end of the input.
	lastAnswer = 2 * time.Minute
	// maxOpen is how many commands may await their done before reading pauses.
	maxOpen = 8192
	// maxOpenText does the same for their text, so that large commits never find the SDK busy.
	maxOpenText = 32 << 20
)

// Config says who plays on which host.
type Config struct {
	Host      string // empty for the last one joined
	Home      *home.Folder
	Name      string
	Profile   *coop.Profile
	GameBuild string
	Listen    string
	In        io.Reader
	Out       io.Writer
}

type console struct {
	client *coop.Client
	out    *output

	// open is the commands whose done has not been printed, in the order typed.
	// The first `issued` of them have been handed to the SDK.
	open   []*command
	issued int
	// openText is the size of their text.
	openText int
	waiter   coop.Waiter
	// steering counts the open commands that steer, and committing the open commits.
	steering, committing int
	busy                 bool
	sent                 bool         // a packet may still be on its way to the host
	lastHit              coop.Request // 0 once it is done

	greeted  bool // the host has said how this player stands
	members  []string
	mismatch string
	game     string // the id of the team's
	sitsOut  bool
	overTCP  bool
	hostKey  coop.Key
	hostAddr netip.AddrPort // zero until the present host has answered
	lastUp   time.Time
	refused  error
}

// Run plays until the input ends and every command is done, or ctx ends.
func Run(ctx context.Context, config Config) error {
	client, err := coop.Dial(coop.Config{
		Host: config.Host, Home: config.Home, Name: config.Name,
		Profile: config.Profile, GameBuild: config.GameBuild, Listen: config.Listen,
	})
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &console{client: client, out: newOutput(bufio.NewWriter(config.Out)), lastUp: time.Now()}
	return c.loop(ctx, readLines(ctx, config.In))
}

func (c *console) loop(ctx context.Context, lines <-chan line) error {
	timer := time.NewTimer(tick)
	defer timer.Stop()
	for {
		c.turn()
		c.checkPatience(lines == nil)
		if err := errors.Join(c.out.flush(), c.refused); err != nil {
			return err
		}
		finishing := lines == nil && len(c.open) == 0 && c.greeted
		if finishing && c.client.Unsent() == 0 {
			return nil
		}
		timer.Reset(tick)
		if c.busy || finishing {
			timer.Reset(busyTick)
		}
		input := lines
		if c.full() {
			input = nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-c.client.Wake():
		case <-timer.C:
		case typed, ok := <-input:
			if !ok {
				lines = nil
				continue
			}
			c.read(typed)
			for waiting := len(input); waiting > 0 && !c.full(); waiting-- {
				c.read(<-input)
			}
		}
	}
}

// turn is one frame.
func (c *console) turn() {
	for event := range c.client.Events() {
		c.handle(event)
	}
	c.tellCarrier()
	c.tellAddress()
	c.issue()
	c.client.Flush()
	for len(c.open) > 0 && c.open[0].done != nil {
		c.out.print(c.open[0].done)
		c.openText -= len(c.open[0].text)
		c.open[0] = nil
		c.open, c.issued = c.open[1:], c.issued-1
	}
}

func (c *console) full() bool { return len(c.open) >= maxOpen || c.openText >= maxOpenText }

func (c *console) read(typed line) {
	if cmd := parse(typed); cmd != nil {
		c.open, c.openText = append(c.open, cmd), c.openText+len(cmd.text)
	}
}

// issue hands commands to the SDK in order, without waiting for their answers.
// It pauses only where a command's meaning depends on an earlier answer.
func (c *console) issue() {
	for c.busy = false; c.issued < len(c.open); c.issued++ {
		cmd := c.open[c.issued]
		if cmd.done != nil {
			continue
		}
		if !c.greeted || !c.mayRun(cmd) {
			return
		}
		c.sent = c.sent && c.client.Unsent() > 0
		if c.busy = cmd.verb.departs && c.sent; c.busy {
			return
		}
		var err error
		request := c.waiter.Go(func() (request coop.Request) {
			request, err = cmd.run(c)
			return request
		}, func(e *coop.Done) { c.done(cmd, e) })
		if errors.Is(err, errWait) {
			c.busy = true
			return
		}
		if request == 0 {
			c.answer(cmd, err, nil)
			continue
		}
		cmd.onMap = c.client.Map()
		if cmd.verb.steers {
			c.steering++
		}
	}
}

func (c *console) mayRun(cmd *command) bool {
	if cmd.verb.needs == nothing {
		return true
	}
	_, hunting := c.client.Hunt()
	team, _ := c.client.Team()
	arriving := team.Hunting && !hunting && c.mismatch == ""
	return c.steering == 0 && !arriving && (cmd.verb.needs != theWorld || !hunting || c.client.World() != nil)
}

// checkPatience gives up on a host that never answers, or that stays away after
// the input has ended.
func (c *console) checkPatience(inputEnded bool) {
	switch state := c.client.Status().State; {
	case state == coop.StateConnecting && time.Since(c.lastUp) > firstAnswer:
		c.refuse("The host did not answer. Check that it is running, and that you are on the same network or VPN.")
	case state == coop.StateReconnecting && inputEnded && time.Since(c.lastUp) > lastAnswer:
		c.refuse("The host did not come back, so the last commands have no answer.")
	case state == coop.StateConnected:
		c.lastUp = time.Now()
	}
}

func (c *console) refuse(reason string) {
	c.out.print(event("refused", "reason", reason))
	c.refused = errors.New(reason)
}
