package main

// #include "library.h"
import "C"

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// session is a lockstep.Session of a game in C.
type session struct {
	mu sync.Mutex
	// inner is nil once the session is closed.
	inner  *lockstep.Session[played]
	game   *game
	client *client  // nil for a local one
	inputs [][]byte // scratch space, one for each seat that was asked for
}

func withSession(h handle, body func(*session) error) result {
	return with(h, func(s *session) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.inner == nil {
			return errHandle
		}
		return body(s)
	})
}

type opener func(lockstep.Config[played]) (*lockstep.Session[played], error)

func openSession(c *client, in *C.lamplight_game, seats u32, out *handle, open opener) error {
	if out == nil {
		return errNull
	}
	if seats > C.LAMPLIGHT_SEATS {
		return fmt.Errorf("%w: one PC cannot hold %d seats", coop.ErrInvalid, seats)
	}
	g, err := newGame(in)
	if err != nil {
		return err
	}
	inner, err := open(g.config(int(seats)))
	if err != nil {
		g.free()
		return fmt.Errorf("%w: %w", coop.ErrInvalid, err)
	}
	return put(out, newHandle(&session{inner: inner, game: g, client: c, inputs: make([][]byte, seats)}))
}

func readSetup(in *C.lamplight_setup) (setup lockstep.Setup, err error) {
	if in == nil {
		return setup, nil
	}
	if err = checkInput(in); err != nil {
		return setup, err
	}
	if in.settings_size > pb.MaxSettings {
		return setup, fmt.Errorf("%w: settings are at most %d bytes, not %d", coop.ErrTooLarge, pb.MaxSettings, in.settings_size)
	}
	setup = lockstep.Setup{Seed: uint64(in.seed), Seats: int(in.seats), InputSize: int(in.input_size), TickRate: int(in.tick_rate)}
	setup.Settings, err = copyBytes(in.settings, in.settings_size)
	return setup, err
}

//export lamplight_session_local
func lamplight_session_local(in *C.const_game, from *C.const_setup, seats u32, out *handle) result {
	_ = put(out, 0) // openSession reports a NULL
	return guard(func() error {
		setup, err := readSetup(from)
		if err != nil {
			return err
		}
		return openSession(nil, in, seats, out, func(config lockstep.Config[played]) (*lockstep.Session[played], error) {
			return lockstep.Local(config, setup)
		})
	})
}

//export lamplight_session_online
func lamplight_session_online(h handle, in *C.const_game, seats u32, out *handle) result {
	_ = put(out, 0) // openSession reports a NULL
	return withClient(h, func(c *client) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.playing {
			return fmt.Errorf("%w: this client has a session already", coop.ErrNotNow)
		}
		err := openSession(c, in, seats, out, func(config lockstep.Config[played]) (*lockstep.Session[played], error) {
			config.OnEvent = func(event coop.Event) {
				c.mu.Lock()
				defer c.mu.Unlock()
				c.backlog.add(event)
			}
			return lockstep.Online(c.Client, config)
		})
		c.playing = err == nil
		return err
	})
}

//export lamplight_session_frame
func lamplight_session_frame(h handle, data *C.const_void, size u32, out *boolean) result {
	_ = put(out, 0) // out is optional
	return withSession(h, func(s *session) error {
		if s.client != nil {
			select {
			case <-s.client.closed:
				return coop.ErrClosed
			default:
			}
		}
		inputs, unfit := s.split((*byte)(unsafe.Pointer(data)), size)
		if err := s.game.run(func() {
			s.game.begin()
			taken, _ := s.inner.Frame(inputs...) // split has checked them
			_ = put(out, cBool(taken && unfit == nil))
			s.game.freeAllBut(s.inner.Master(), s.inner.Predicted(), s.inner.Smoothed())
		}); err != nil {
			return err
		}
		return unfit
	})
}

// split returns each seat's input, or none if they are unfit.
func (s *session) split(data *byte, size u32) ([][]byte, error) {
	each := s.inner.Status().Setup.InputSize
	if size != 0 && size != u32(len(s.inputs)*each) {
		return nil, fmt.Errorf("%w: the inputs of %d seats have %d bytes, not %d", coop.ErrInvalid, len(s.inputs), len(s.inputs)*each, size)
	}
	view, err := borrow(data, size)
	if len(view) == 0 {
		return nil, err
	}
	return slices.AppendSeq(s.inputs[:0], slices.Chunk(view, each)), nil
}

func (s *session) status() lockstep.Status {
	status := s.inner.Status()
	if !s.game.begun {
		status.Phase = lockstep.Idle
	}
	return status
}

//export lamplight_session_state
func lamplight_session_state(h handle, which i32, out **C.const_void) result {
	address := (*unsafe.Pointer)(unsafe.Pointer(out))
	if address != nil {
		// What it held may be no pointer, which the collector must not see.
		*(*uintptr)(unsafe.Pointer(address)) = 0
	}
	return withSession(h, func(s *session) error {
		states := [...]played{
			C.LAMPLIGHT_MASTER: s.inner.Master(), C.LAMPLIGHT_PREDICTED: s.inner.Predicted(), C.LAMPLIGHT_SMOOTHED: s.inner.Smoothed(),
		}
		switch {
		case address == nil:
			return errNull
		case which < 0 || int(which) >= len(states):
			return fmt.Errorf("%w: there is no state %d", coop.ErrInvalid, which)
		case !s.status().Phase.Drawable():
			return errNone
		}
		return put(address, states[which].address())
	})
}

//export lamplight_session_get_status
func lamplight_session_get_status(h handle, out *C.lamplight_session_status) result {
	return withSession(h, func(s *session) error { return putStruct(out, s.status(), true, fillSessionStatus) })
}

func fillSessionStatus(out *C.lamplight_session_status, s lockstep.Status) {
	out.phase, out.tick, out.ahead, out.delay, out.alpha = i32(s.Phase), u32(s.Tick), u32(s.Ahead), u32(s.Delay), C.float(s.Alpha)
	out.late, out.repairs, out.waiting_for = u32(s.Late), u32(s.Repairs), u64(s.WaitingFor)
	out.desyncs, out.desync_tick, out.desync_members = u32(s.Desyncs), u32(s.LastDesync.Tick), u64(s.LastDesync.Members)
	out.local_count = u32(len(s.Seats))
	setSeats(out.local[:], s.Seats)
	setSeats(out.holders[:], s.Holders)
	setText(out.problem[:], s.Problem)
}

func setSeats(out []i32, seats []int) {
	for i := range out {
		if out[i] = coop.NoSeat; i < len(seats) {
			out[i] = i32(seats[i])
		}
	}
}

//export lamplight_session_set_delay
func lamplight_session_set_delay(h handle, ticks i32) result {
	return withSession(h, func(s *session) error {
		s.inner.SetDelay(int(ticks))
		return nil
	})
}

//export lamplight_session_close
func lamplight_session_close(h handle) result {
	return release(h, func(s *session) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inner = nil
		s.game.free()
		if c := s.client; c != nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.playing = false
		}
	})
}

//export lamplight_checksum
func lamplight_checksum(saved *C.const_void, size u32, out *u64) result {
	return guard(func() error {
		view, err := borrow((*byte)(unsafe.Pointer(saved)), size)
		if err != nil {
			return err
		}
		return put(out, u64(xxhash.Sum64(view)))
	})
}
