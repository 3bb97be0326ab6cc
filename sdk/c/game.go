package main

// #include "library.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// game is a caller's lamplight_game, and the states that have been made of it.
type game struct {
	// calls is a copy in C's memory, since its user field need not be a pointer.
	calls  *C.lamplight_game
	states []*state
	// A local session makes its states as it opens, but C is called only in a
	// frame. Until the first has begun, those calls are postponed.
	begun     bool
	postponed []func()
	// fault is what went wrong in this frame, where lockstep takes no error.
	fault error
}

func newGame(in *C.lamplight_game) (*game, error) {
	if err := checkInput(in); err != nil {
		return nil, err
	}
	switch {
	case in.initialize == nil || in.set_input == nil || in.update == nil:
		return nil, fmt.Errorf("%w: a game needs initialize, set_input and update", errNull)
	case (in.save == nil) != (in.load == nil):
		return nil, fmt.Errorf("%w: a game has both save and load, or neither", errNull)
	case in.destroy != nil && in.copy == nil:
		return nil, fmt.Errorf("%w: a game with destroy needs copy, or two states would own the same memory", errNull)
	case in.state_size == 0:
		return nil, fmt.Errorf("%w: state_size is 0", coop.ErrInvalid)
	case in.state_size > maxInput:
		return nil, fmt.Errorf("%w: state_size is at most %d, not %d", coop.ErrTooLarge, maxInput, in.state_size)
	}
	calls := C.memcpy(C.malloc(C.sizeof_lamplight_game), unsafe.Pointer(in), C.sizeof_lamplight_game)
	return &game{calls: (*C.lamplight_game)(calls)}, nil
}

// config plays the game with that many seats on this PC.
func (g *game) config(seats int) lockstep.Config[played] {
	config := lockstep.Config[played]{Seats: seats, Watch: seats == 0, New: func() played {
		if g.calls.save != nil {
			return savedState{&state{game: g}}
		}
		return &state{game: g}
	}}
	if g.calls.smooth != nil {
		config.Smooth = func(smoothed, predicted played, elapsed time.Duration) {
			C.game_smooth(g.calls, smoothed.address(), predicted.address(), micros(max(elapsed, 0)))
		}
	}
	if g.calls.on_load != nil {
		config.OnLoad = func(tick int, master played) {
			g.inFrame(func() { C.game_on_load(g.calls, master.address(), u32(tick)) })
		}
	}
	if g.calls.on_tick != nil {
		config.OnTick = func(in lockstep.Inputs, master played) {
			C.game_on_tick(g.calls, master.address(), cInputs(in), cBytes(in.Data))
		}
	}
	if g.calls.now_us != nil {
		config.Now = func() time.Time { return time.UnixMicro(int64(C.game_now_us(g.calls))) }
	}
	return config
}

func (g *game) inFrame(call func()) {
	if g.begun {
		call()
	} else {
		g.postponed = append(g.postponed, call)
	}
}

// run lets body call the game, which may not call back meanwhile.
func (g *game) run(body func()) error {
	inGame := C.thread_in_game()
	*inGame, g.fault = 1, nil
	defer func() { *inGame = 0 }()
	body()
	return g.fault
}

func (g *game) begin() {
	postponed := g.postponed
	g.begun, g.postponed = true, nil
	for _, call := range postponed {
		call()
	}
}

// freeAllBut frees the states that a session has let go of.
func (g *game) freeAllBut(kept ...played) {
	g.states = slices.DeleteFunc(g.states, func(s *state) bool {
		if slices.ContainsFunc(kept, func(k played) bool { return k != nil && k.address() == s.memory }) {
			return false
		}
		C.game_free(g.calls, s.memory)
		return true
	})
}

func (g *game) free() {
	_ = g.run(func() { g.freeAllBut() }) // only saving can fail
	C.free(unsafe.Pointer(g.calls))
	g.calls = nil
}

// played is a state or a savedState: lockstep tells by its methods whether a game saves.
type played interface {
	lockstep.Game
	lockstep.FastForwarder
	Copy(from played, local uint64)
	address() unsafe.Pointer
}

// state is one of a game's states. It has no memory until it is initialized.
type state struct {
	game   *game
	memory unsafe.Pointer
}

func (s *state) address() unsafe.Pointer { return s.memory }

func (s *state) Initialize(setup lockstep.Setup) {
	g := s.game
	g.inFrame(func() {
		if s.memory = C.calloc(1, C.size_t(g.calls.state_size)); s.memory == nil {
			C.abort() // as C.malloc and Go do when memory runs out
		}
		g.states = append(g.states, s)
		C.game_initialize(g.calls, s.memory, C.lamplight_setup{
			size: C.sizeof_lamplight_setup, seats: u32(setup.Seats), input_size: u32(setup.InputSize),
			tick_rate: u32(setup.TickRate), seed: u64(setup.Seed), settings_size: u32(len(setup.Settings)),
		}, cBytes(setup.Settings))
	})
}

func (s *state) SetInput(in lockstep.Inputs) {
	C.game_set_input(s.game.calls, s.memory, cInputs(in), cBytes(in.Data))
}

func (s *state) Update() { C.game_update(s.game.calls, s.memory) }

func (s *state) FastForward() { C.game_fast_forward(s.game.calls, s.memory) }

func (s *state) Copy(from played, local uint64) {
	C.game_copy(s.game.calls, s.memory, from.address(), u64(local))
}

type savedState struct{ *state }

func (s savedState) Save(dst []byte) []byte {
	size := u32(1) // so that out is never NULL
	for range 2 {
		dst = slices.Grow(dst, int(size))
		room := dst[len(dst):cap(dst)]
		switch size = C.game_save(s.game.calls, s.memory, cBytes(room), u32(len(room))); {
		case size > maxInput:
			s.game.fault = fmt.Errorf("%w: save asks for %d bytes", coop.ErrTooLarge, size)
			return dst
		case int(size) <= len(room):
			return dst[:len(dst)+int(size)]
		}
	}
	s.game.fault = fmt.Errorf("%w: save gave two sizes for one state", coop.ErrInvalid)
	return dst
}

func (s savedState) Load(data []byte) error {
	if problem := C.game_load(s.game.calls, s.memory, cBytes(data), u32(len(data))); problem != nil {
		return errors.New(C.GoString(problem))
	}
	return nil
}

func cInputs(in lockstep.Inputs) C.lamplight_inputs {
	return C.lamplight_inputs{
		size: C.sizeof_lamplight_inputs, tick: u32(in.Tick), present: u64(in.Present), guessed: u64(in.Guessed),
		seats: u32(len(in.Data) / in.Size), input_size: u32(in.Size),
	}
}

// cBytes lends data to C for one call.
func cBytes(data []byte) *C.uint8_t {
	if len(data) == 0 {
		return nil
	}
	return (*C.uint8_t)(&data[0])
}
