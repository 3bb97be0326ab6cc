// Package protolimit counts what a protobuf message holds before it is decoded.
// Two bytes can stand for a submessage that takes a few hundred in memory, so a
// bound on a message's size is no bound on what decoding it costs.
package protolimit

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Why a message is refused.
var (
	ErrTooMany   = errors.New("it holds more than it may")
	ErrMalformed = errors.New("it is malformed")
)

// Budget is what may still be decoded.
type Budget struct {
	// Objects counts submessages, and the strings and bytes of repeated fields.
	Objects int
	// Numbers counts the elements of other repeated fields.
	Numbers int
}

// Decode is pb.Decode for a message that is within a budget.
func Decode(data []byte, m proto.Message, most Budget) error {
	// An object takes two bytes at least, so a short message needs no count.
	if len(data)/2 > most.Objects || len(data) > most.Numbers {
		if err := most.Spend(data, m.ProtoReflect().Descriptor()); err != nil {
			return err
		}
	}
	return pb.Decode(data, m)
}

// Spend takes a message's contents from the budget. It allocates nothing, and
// stops as soon as the budget is used up.
func (b *Budget) Spend(data []byte, kind protoreflect.MessageDescriptor) error {
	fields := kind.Fields()
	return Fields(data, func(number protowire.Number, value, _ []byte) error {
		field := fields.ByNumber(number)
		switch {
		case field == nil:
		case field.Message() != nil:
			if b.Objects--; b.Objects >= 0 {
				return b.Spend(value, field.Message())
			}
		case !field.IsList():
		case field.Kind() == protoreflect.BytesKind || field.Kind() == protoreflect.StringKind:
			b.Objects--
		default:
			b.Numbers -= numbers(value, field.Kind())
		}
		if b.Objects < 0 || b.Numbers < 0 {
			return ErrTooMany
		}
		return nil
	})
}

// numbers counts a packed list, or one element on its own if packed is nil.
func numbers(packed []byte, kind protoreflect.Kind) (n int) {
	switch kind {
	case protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind, protoreflect.DoubleKind:
		n = len(packed) / 8
	case protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind, protoreflect.FloatKind:
		n = len(packed) / 4
	default:
		for _, b := range packed {
			n += int(^b >> 7) // a varint ends with a byte whose top bit is clear
		}
	}
	return max(n, 1)
}

// Fields visits a message's fields without decoding them. value is the content of
// a length-delimited field, or nil; whole is the field with its tag.
func Fields(data []byte, visit func(number protowire.Number, value, whole []byte) error) error {
	for len(data) > 0 {
		number, wire, tag := protowire.ConsumeTag(data)
		if tag < 0 || wire == protowire.StartGroupType {
			return ErrMalformed
		}
		var value []byte
		var size int
		if wire == protowire.BytesType {
			value, size = protowire.ConsumeBytes(data[tag:])
		} else {
			size = protowire.ConsumeFieldValue(number, wire, data[tag:])
		}
		if size < 0 {
			return ErrMalformed
		}
		if err := visit(number, value, data[:tag+size]); err != nil {
			return err
		}
		data = data[tag+size:]
	}
	return nil
}

// Sole returns the content of a length-delimited field, if a message holds that field once and nothing else.
func Sole(data []byte, wanted protowire.Number) (value []byte, ok bool) {
	number, wire, tag := protowire.ConsumeTag(data)
	if tag < 0 || number != wanted || wire != protowire.BytesType {
		return nil, false
	}
	value, size := protowire.ConsumeBytes(data[tag:])
	return value, tag+size == len(data)
}
