package main

// #include "library.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func sending(h handle, data unsafe.Pointer, size u32, send func(*client, []byte) error) result {
	return withClient(h, func(c *client) error {
		view, err := borrow((*byte)(data), size)
		if err != nil {
			return err
		}
		return send(c, view)
	})
}

//export lamplight_send
func lamplight_send(h handle, channel i32, data *C.const_void, size u32) result {
	return sending(h, unsafe.Pointer(data), size, func(c *client, view []byte) error { return c.Send(int(channel), view) })
}

//export lamplight_send_to
func lamplight_send_to(h handle, seat, channel i32, data *C.const_void, size u32) result {
	return sending(h, unsafe.Pointer(data), size, func(c *client, view []byte) error { return c.SendTo(int(seat), int(channel), view) })
}

//export lamplight_send_to_seats
func lamplight_send_to_seats(h handle, seats u64, channel i32, data *C.const_void, size u32) result {
	return sending(h, unsafe.Pointer(data), size, func(c *client, view []byte) error {
		return c.SendToSeats(uint64(seats), int(channel), view)
	})
}

// withOldest describes the oldest matching packet in out, and passes its queue on.
func withOldest(h handle, seat, channel i32, out *C.lamplight_packet, then func(*queues, *queue) error) result {
	return withClient(h, func(c *client) error {
		switch {
		case c.queues == nil:
			return fmt.Errorf("%w: dial as a game, with LAMPLIGHT_QUEUE_PACKETS", coop.ErrInvalid)
		case seat < anyOne || seat >= C.LAMPLIGHT_SEATS:
			return fmt.Errorf("%w: there is no seat %d", coop.ErrInvalid, seat)
		}
		if _, known := c.rules.Channel(int(channel)); !known && channel != anyOne {
			return fmt.Errorf("%w: %d", coop.ErrChannel, channel)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		q := c.queues.oldest(int(seat), int(channel))
		if err := putStruct(out, q, q != nil, fillPacket); err != nil {
			return err
		}
		return then(c.queues, q)
	})
}

func fillPacket(out *C.lamplight_packet, q *queue) {
	out.seat, out.channel, out.data_size = i32(q.seat), i32(q.channel), u32(len(q.packets[0].data))
}

//export lamplight_peek
func lamplight_peek(h handle, seat, channel i32, packet *C.lamplight_packet) result {
	return withOldest(h, seat, channel, packet, func(*queues, *queue) error { return nil })
}

//export lamplight_receive
func lamplight_receive(h handle, seat, channel i32, out unsafe.Pointer, capacity u32, packet *C.lamplight_packet) result {
	return withOldest(h, seat, channel, packet, func(qs *queues, q *queue) error {
		err := putBytes(out, capacity, &packet.data_size, q.packets[0].data)
		if err == nil {
			qs.take(q)
		}
		return err
	})
}
