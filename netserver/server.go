// Package netserver hosts: it gives the hub's rules a socket, a clock and a disk.
//
//	server, err := netserver.Start(netserver.Config{Dir: dir, Identity: id, Name: "Home"})
//	if err != nil { ... }
//	defer server.Close()
//	fmt.Println(server.Link())
//
// Three things wake the rules, under one lock: a datagram, a deadline, and the
// disk finishing a batch. The disk works outside the lock, so the relay never
// waits for it.
package netserver

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/netserver/internal/announce"
	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store"
	"github.com/lamplight-coop/lamplight/netserver/internal/udp"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/link"
)

// Config says how to host.
type Config struct {
	// Dir is the data folder. The caller holds its lock.
	Dir      string
	Identity link.Identity
	// Name is what players see in their list of hosts.
	Name string
	// Listen is ADDRESS:PORT; empty means every address and the default port. If
	// the port cannot be had, a later one is used.
	Listen string
	// Build defaults to the running build.
	Build string
	// Open admits anyone without a knock.
	Open bool
	// Handler serves the TCP port's paths under /v1/, but for /v1/host and /v1/link.
	Handler http.Handler
	// NewerBuild hears, on a goroutine of its own, that a launcher with a newer
	// build was refused. It is called at most once in ten seconds.
	NewerBuild func(build string)
	// Log defaults to none.
	Log *slog.Logger

	// offline opens the worlds, but binds no socket and announces nothing.
	offline bool
}

// Server is a running host. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	socket    *udp.Socket // nil if offline
	web       *http.Server
	sockets   sockets
	store     *store.Store
	announcer *announce.Announcer
	hubLog    queuedLog
	batches   chan *kv.Batch // holds the one batch that the hub has out
	stopping  chan struct{}
	reader    sync.WaitGroup
	writer    sync.WaitGroup
	stop      func() error
	library   library

	mu      sync.Mutex
	hub     *hub.Hub
	timer   *time.Timer
	timerAt time.Time // what timer is set for
	loopAt  time.Time // when the loop will wake by itself
	probes  *rate.Limiter
	stopped bool
	traces  traces
}

// Start opens the store and begins to host. When it returns, Link is good.
func Start(config Config) (*Server, error) {
	config.Build = cmp.Or(config.Build, build.Name())
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{
		config:   config,
		batches:  make(chan *kv.Batch, 1),
		hubLog:   newQueuedLog(config.Log.Handler()),
		library:  library{stirred: make(chan struct{}, 1)},
		stopping: make(chan struct{}),
		probes:   rate.NewLimiter(probeRate, probeRate),
	}
	var err error
	var web net.Listener
	if !config.offline {
		if s.socket, web, err = listen(config.Listen, config.Log); err != nil {
			return nil, err
		}
	}
	if err = s.open(); err != nil {
		if s.socket != nil {
			_ = s.socket.Close()
		}
		if web != nil {
			_ = web.Close()
		}
		return nil, fmt.Errorf("opening the worlds in %s: %w", config.Dir, err)
	}
	s.run(web)
	if err = s.openLibrary(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) run(web net.Listener) {
	s.stop = sync.OnceValue(s.shutDown)
	if !s.config.offline {
		s.web = s.serveWeb(web)
		s.announcer = announce.Start(announce.Config{
			Listen: s.bound(), Key: s.config.Identity.Public, Name: s.config.Name, Build: s.config.Build, Log: s.config.Log,
		})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(0, func() { s.turn(func() { s.timerAt = time.Time{} }) })
	go s.hubLog.drain(s.stopping)
	s.writer.Go(s.write)
	if !s.config.offline {
		s.reader.Go(s.loop)
	}
}

// open loads the hub and saves what loading made, such as the invite link's secret.
func (s *Server) open() error {
	err := s.loadMending()
	if err != nil || !s.hub.Fresh() {
		return err
	}
	s.hub.Flush(time.Now())
	if err := s.store.Commit(<-s.batches); err != nil {
		return errors.Join(err, s.store.Close())
	}
	s.hub.Saved()
	return nil
}

func (s *Server) newHub(rows kv.Reader) (*hub.Hub, error) {
	return hub.New(time.Now(), hub.Config{
		Identity: s.config.Identity, Name: s.config.Name, Build: s.config.Build, Open: s.config.Open,
		Rand: rand.Reader, Carrier: carrier{s.socket, &s.sockets}, Log: slog.New(s.hubLog),
		Write: func(batch *kv.Batch) { s.batches <- batch }, NewerBuild: s.newerBuild(), Replacing: s.replacing,
	}, rows)
}

func (s *Server) newerBuild() func(string) {
	if s.config.NewerBuild == nil {
		return nil
	}
	seldom := rate.Sometimes{Interval: 10 * time.Second}
	return func(build string) { seldom.Do(func() { go s.config.NewerBuild(build) }) }
}

// Link returns the invite link, with the addresses that this PC has now.
func (s *Server) Link() invite.Link {
	addrs := announce.Addresses(s.bound())
	s.mu.Lock()
	defer s.mu.Unlock()
	return invite.Link{Host: s.config.Identity.Public, Secret: s.hub.Secret(), Addrs: addrs}
}

// SetName changes the name that players see from now on.
func (s *Server) SetName(name string) {
	s.turn(func() { s.hub.SetName(name) })
}

// LocalAddr is where a program on this PC reaches the server.
func (s *Server) LocalAddr() netip.AddrPort {
	bound := s.bound()
	if bound.Addr().IsUnspecified() {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port())
	}
	return bound
}

func (s *Server) bound() netip.AddrPort {
	if s.config.offline {
		return netip.AddrPort{}
	}
	return s.socket.Addr
}

// Close saves what is pending, says goodbye and stops. Running hunts continue
// at the next Start.
func (s *Server) Close() error { return s.stop() }

func (s *Server) shutDown() error {
	s.closeLibrary()
	if !s.config.offline {
		s.announcer.Close()
		_ = s.web.Close()
	}
	close(s.stopping)
	if !s.config.offline {
		s.socket.Interrupt()
	}
	s.reader.Wait()
	s.writer.Wait()

	s.mu.Lock()
	s.stopped = true
	s.timer.Stop()
	s.hub.Close(time.Now())
	if s.config.offline {
		s.mu.Unlock()
		return s.store.Close()
	}
	s.socket.Flush()
	s.logCounters()
	s.mu.Unlock()
	s.closeSockets()
	return errors.Join(s.socket.Close(), s.store.Close())
}

func (s *Server) logCounters() {
	counters := s.hub.Counters()
	s.config.Log.Info("stopped hosting",
		"datagrams", fmt.Sprintf("%+v", s.hub.Links().Counters()),
		"malformed", counters.Malformed, "out_of_turn", counters.OutOfTurn, "refused", counters.Refused)
}
