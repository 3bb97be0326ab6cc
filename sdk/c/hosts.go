package main

// #include "library.h"
import "C"

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"sync"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// search is a discovery.Watch, and the last list that it sent.
type search struct {
	stop  context.CancelFunc
	lists <-chan []discovery.Host
	mu    sync.Mutex
	hosts []discovery.Host
}

func withFolder(dir *C.char, body func(*home.Folder) error) result {
	return guard(func() error {
		folder, err := home.Open(C.GoString(dir))
		if err != nil {
			return err
		}
		return body(folder)
	})
}

//export lamplight_search_open
func lamplight_search_open(dir, listen *C.const_char, out *handle) result {
	if err := put(out, 0); err != nil {
		return report(err)
	}
	return withFolder(dir, func(folder *home.Folder) error {
		options := discovery.Options{Listen: cmp.Or(C.GoString(listen), os.Getenv("LAMPLIGHT_LISTEN")), Home: folder}
		// Watch would keep trying a bad address, and say nothing.
		if options.Listen != "" {
			if _, err := net.ResolveUDPAddr("udp", options.Listen); err != nil {
				return fmt.Errorf("%w: listen is ADDRESS:PORT (%w)", coop.ErrInvalid, err)
			}
		}
		ctx, stop := context.WithCancel(context.Background())
		return put(out, newHandle(&search{stop: stop, lists: discovery.Watch(ctx, options)}))
	})
}

//export lamplight_search_hosts
func lamplight_search_hosts(h handle, out *C.lamplight_host, capacity u32, count *u32) result {
	return with(h, func(s *search) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		select {
		case s.hosts = <-s.lists:
		default:
		}
		return putStructs(out, capacity, count, s.hosts, func(out *C.lamplight_host, host discovery.Host) {
			out.key, out.players, out.ping_us = cKey(host.Key), u32(host.Players), micros(host.Ping)
			setText(out.address[:], host.Address.String())
			setText(out.name[:], host.Name)
			setText(out.build[:], host.Build)
		})
	})
}

//export lamplight_search_close
func lamplight_search_close(h handle) result {
	return release(h, func(s *search) { s.stop() })
}

//export lamplight_known_hosts
func lamplight_known_hosts(dir *C.const_char, out *C.lamplight_host, capacity u32, count *u32) result {
	return withFolder(dir, func(folder *home.Folder) error {
		return putStructs(out, capacity, count, folder.Hosts(), func(out *C.lamplight_host, host home.Host) {
			out.key = cKey(host.Key)
			setText(out.name[:], host.Name)
			if len(host.Addrs) > 0 {
				setText(out.address[:], host.Addrs[0].String())
			}
		})
	})
}

//export lamplight_forget_host
func lamplight_forget_host(dir *C.const_char, key *C.const_key) result {
	if key == nil {
		return report(errNull)
	}
	return withFolder(dir, func(folder *home.Folder) error { return folder.Forget(goKey(key)) })
}

//export lamplight_saved_name
func lamplight_saved_name(dir *C.const_char, out *C.char, capacity u32, count *u32) result {
	return withFolder(dir, func(folder *home.Folder) error { return putText(out, capacity, count, folder.Name()) })
}

//export lamplight_save_name
func lamplight_save_name(dir, name *C.const_char) result {
	if name == nil {
		return report(errNull)
	}
	return withFolder(dir, func(folder *home.Folder) error { return folder.SetName(C.GoString(name)) })
}
