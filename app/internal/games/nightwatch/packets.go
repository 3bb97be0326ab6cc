package nightwatch

import (
	"encoding/binary"
	"math"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/slots"
)

// The channels of nightwatch.toml. A team plays one Build, so packets have no version.
const (
	channelHunter = iota
	channelEnemies
	channelGreeting
)

// maxShots keeps a map's enemies within one packet.
const maxShots = 48

// Packets are these structs, little-endian. Having no floats, they can hold no NaN.
type (
	wirePoint  struct{ X, Y uint16 } // in 256ths of a tile
	wireHunter struct {
		Sent                   uint32 // milliseconds
		At                     wirePoint
		Facing, Pose, Progress uint8
	}
	// wireHorde is followed by its enemies, and then its shots.
	wireHorde struct {
		Sent           uint32
		Enemies, Shots uint8
	}
	wireEnemy struct {
		At, Aim                         wirePoint
		Facing, Elapsed                 uint16
		ID, Doing, Move, Serial, Roused uint8
	}
	wireShot struct {
		At         wirePoint
		ID, Facing uint16
	}
)

func packPoint(v level.Vec) wirePoint {
	return wirePoint{uint16(math.Round(v.X * 256)), uint16(math.Round(v.Y * 256))}
}

func (p wirePoint) unpack() level.Vec { return level.Vec{X: float64(p.X) / 256, Y: float64(p.Y) / 256} }

func packAngle(angle float64) uint16   { return uint16(int(math.Round(angle / math.Pi * 32768))) }
func unpackAngle(angle uint16) float64 { return float64(int16(angle)) / 32768 * math.Pi }
func packTime(seconds float64) uint32  { return uint32(int64(math.Round(seconds * 1000))) }
func unpackTime(ms uint32) float64     { return float64(ms) / 1000 }

func pack(parts ...any) (data []byte) {
	for _, part := range parts {
		data, _ = binary.Append(data, binary.LittleEndian, part) // fails only for a type with no fixed size
	}
	return data
}

// unpack reports whether data is exactly the parts.
func unpack(data []byte, parts ...any) bool {
	for _, part := range parts {
		n, err := binary.Decode(data, binary.LittleEndian, part)
		if err != nil {
			return false
		}
		data = data[n:]
	}
	return len(data) == 0
}

func encodeGreeting(look int) []byte { return []byte{byte(look)} }

func decodeGreeting(data []byte) (look int, ok bool) {
	if len(data) != 1 || data[0] >= slots.Looks {
		return 0, false
	}
	return int(data[0]), true
}

func encodeHunter(now float64, f figure) []byte {
	return pack(wireHunter{packTime(now), packPoint(f.at), uint8(packAngle(f.facing) >> 8), uint8(f.pose), uint8(math.Round(f.progress * 255))})
}

func decodeHunter(data []byte) (sent float64, f figure, ok bool) {
	var w wireHunter
	if !unpack(data, &w) || int(w.Pose) >= len(poses) {
		return 0, f, false
	}
	return unpackTime(w.Sent), figure{w.At.unpack(), unpackAngle(uint16(w.Facing) << 8), pose(w.Pose), float64(w.Progress) / 255}, true
}

func encodeHorde(now float64, h horde) []byte {
	enemies, shots := make([]wireEnemy, len(h.enemies)), make([]wireShot, len(h.shots))
	for i, e := range h.enemies {
		enemies[i] = wireEnemy{
			At: packPoint(e.at), Aim: packPoint(e.aim), Facing: packAngle(e.facing), Elapsed: uint16(min(packTime(e.elapsed), math.MaxUint16)),
			ID: uint8(e.id), Doing: uint8(e.doing), Move: e.move, Serial: e.serial,
		}
		if e.roused {
			enemies[i].Roused = 1
		}
	}
	for i, s := range h.shots {
		shots[i] = wireShot{packPoint(s.at), s.id, packAngle(s.facing)}
	}
	return pack(wireHorde{packTime(now), uint8(len(enemies)), uint8(len(shots))}, enemies, shots)
}

func decodeHorde(data []byte) (sent float64, h horde, ok bool) {
	var head wireHorde
	n, err := binary.Decode(data, binary.LittleEndian, &head)
	if err != nil || head.Shots > maxShots {
		return 0, h, false
	}
	enemies, shots := make([]wireEnemy, head.Enemies), make([]wireShot, head.Shots)
	if !unpack(data[n:], enemies, shots) {
		return 0, h, false
	}
	for _, w := range enemies {
		if doing(w.Doing) > attacking || w.Roused > 1 {
			return 0, horde{}, false
		}
		h.enemies = append(h.enemies, stance{
			id: uint32(w.ID), at: w.At.unpack(), aim: w.Aim.unpack(), facing: unpackAngle(w.Facing),
			doing: doing(w.Doing), elapsed: unpackTime(uint32(w.Elapsed)), move: w.Move, serial: w.Serial, roused: w.Roused == 1,
		})
	}
	for _, w := range shots {
		h.shots = append(h.shots, shot{w.ID, w.At.unpack(), unpackAngle(w.Facing)})
	}
	return unpackTime(head.Sent), h, true
}
