// Package netserver hosts: it gives the hub's rules a socket, a clock and a disk.
//
//	server, err := netserver.Start(netserver.Config{Dir: dir, Identity: id, Name: "Home"})
//	if err != nil { ... }
//	defer server.Close()
//	fmt.Println(server.Link())
//
// Four things wake the rules, under one lock: a datagram, a deadline, the disk
// finishing a batch, and the end of a job. The disk and the jobs, which are work
// the size of a world, run outside the lock, so the relay never waits for them.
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
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/hostport"
	"github.com/lamplight-coop/lamplight/internal/succession"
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
	// HoldHunts keeps a hunt that was running when hosting stopped for half an hour
	// from this start, so that its players can be asked whether to resume it.
	HoldHunts bool
	// LauncherSecret, if not zero, says that the host plays from a launcher which brings it in place of
	// the invite link's. Any other launcher with the host's key, as from a copied data folder, is refused.
	LauncherSecret invite.Secret
	// SeatGuests makes the invite link also give a seat in the host's team, to a launcher that wants one.
	SeatGuests bool
	// Hosting is for Lamplight's own launcher. A server without it keeps its teams.
	Hosting *succession.Hosting
	// Handler serves the TCP port's paths under /v1/, but for /v1/host and /v1/link.
	Handler http.Handler
	// NewerBuild hears, on a goroutine of its own, that a launcher with a newer
	// build was refused. It is called at most once in ten seconds.
	NewerBuild func(build string)
	// Crowded is called once, on the goroutine that relays, when 200 players are first connected.
	// It reports whether it has given that goroutine a thread of its own, which is then never lent out.
	Crowded func() (ownThread bool)
	// Log defaults to none.
	Log *slog.Logger

	// offline opens the worlds, but binds no socket and announces nothing.
	offline bool
	// readOnly is offline, and changes nothing on disk.
	readOnly bool
}

// Server is a running host. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	socket    *udp.Socket // nil while offline; it and the next two are set under mu
	web       *http.Server
	sockets   sockets
	store     rowStore
	recovery  store.Recovery
	storeLost bool // restore points outlived the store, so this is no first start
	announcer *announce.Announcer
	log       queuedLog
	changes   chan *kv.Changes // holds those that the hub has out
	jobs      jobs
	published published
	stopping  chan struct{}
	reader    sync.WaitGroup
	written   chan error // the writer's end
	stop      func() error
	library   library
	desk      chan udp.Datagram // for Config.Hosting
	crowded   atomic.Bool       // a crowd is connected
	// listening keeps going online apart from stopping.
	listening sync.Mutex

	turnsStopped, disconnected sync.Once
	savingProblem              error // what the players were told; the writer's

	mu        sync.Mutex
	hub       *hub.Hub
	timer     *time.Timer
	timerAt   time.Time // what timer is set for
	loopAt    time.Time // when the loop will wake by itself
	probes    probeLimiter
	stopped   bool // only the writer takes turns
	hubClosed bool // nor does the writer
	traces    traces
}

// Start opens the store and begins to host. When it returns, Link is good.
func Start(config Config) (*Server, error) {
	config.Build = cmp.Or(config.Build, build.Name())
	log := newQueuedLog(cmp.Or(config.Log, slog.New(slog.DiscardHandler)).Handler())
	config.Log = slog.New(log)
	s := &Server{
		config:   config,
		changes:  make(chan *kv.Changes, 1),
		log:      log,
		written:  make(chan error, 1),
		library:  library{stirred: make(chan struct{}, 1)},
		stopping: make(chan struct{}),
		desk:     make(chan udp.Datagram, deskQueue),
		probes:   newProbeLimiter(),
	}
	var err error
	var socket *udp.Socket
	var web net.Listener
	if !config.offline {
		if socket, web, err = listen(config.Listen, config.Log); err != nil {
			log.close()
			return nil, err
		}
	}
	if err = s.open(); err != nil {
		if socket != nil {
			_ = socket.Close()
		}
		if web != nil {
			_ = web.Close()
		}
		log.close()
		return nil, fmt.Errorf("opening the worlds in %s: %w", config.Dir, err)
	}
	s.run(socket, web)
	log.flush()
	return s, nil
}

// run starts the goroutines. Requests from the network come last, since they take turns.
func (s *Server) run(socket *udp.Socket, web net.Listener) {
	s.stop = sync.OnceValue(func() error { return s.stopWithin(stopPatience) })
	s.mu.Lock()
	s.timer = time.AfterFunc(0, func() { s.turn(func() { s.timerAt = time.Time{} }) })
	s.mu.Unlock()
	go func() { s.written <- s.write() }()
	if s.config.Hosting != nil && s.config.Hosting.Desk != nil {
		go s.serveDesk()
	}
	// No player may be told that they have no team, while a copy of it is still to be taken.
	s.openLibrary()
	if socket != nil {
		s.goOnline(socket, web)
	}
}

// goOnline begins to take datagrams and requests.
func (s *Server) goOnline(socket *udp.Socket, web net.Listener) {
	s.mu.Lock()
	s.socket = socket
	s.mu.Unlock()
	s.reader.Go(s.loop)
	served := s.serveWeb(web)
	announcer := announce.Start(announce.Config{
		Listen: socket.Addr, Key: s.config.Identity.Public, Name: s.config.Name, Build: s.config.Build, Log: s.config.Log,
		Moved: func(addrs []netip.AddrPort) { s.turn(func() { s.hub.SetAddrs(addrs) }) },
	})
	s.mu.Lock()
	s.web, s.announcer = served, announcer
	s.mu.Unlock()
}

// open loads the hub and saves what loading made, such as the invite link's secret.
func (s *Server) open() error {
	err := s.loadMending()
	if err != nil || !s.hub.Fresh() {
		return err
	}
	s.hub.Flush(time.Now())
	for batch := range (<-s.changes).Batches() {
		if err := s.store.Commit(batch); err != nil {
			return errors.Join(err, s.store.Close())
		}
	}
	s.hub.Saved()
	return nil
}

func (s *Server) newHub(rows kv.Reader) (*hub.Hub, error) {
	var launcherSecret []byte
	if s.config.LauncherSecret != (invite.Secret{}) {
		launcherSecret = s.config.LauncherSecret[:]
	}
	return hub.New(time.Now(), hub.Config{
		LauncherSecret: launcherSecret, SeatGuests: s.config.SeatGuests,
		Identity: s.config.Identity, Name: s.config.Name, Build: s.config.Build, Open: s.config.Open,
		Rand: rand.Reader, Carrier: carrier{s}, Log: s.config.Log,
		Write: func(changes *kv.Changes) { s.changes <- changes }, Run: func(job hub.Job) { s.jobs.start(job, s.turn) },
		Hosting: s.hosting(), HoldHunts: s.config.HoldHunts, NewerBuild: s.newerBuild(), Replacing: s.replacing,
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
	var addrs []netip.AddrPort
	s.mu.Lock()
	announcer := s.announcer
	s.mu.Unlock()
	if announcer != nil {
		addrs = announcer.Addresses()
	} else {
		addrs = hostport.Addresses(s.bound())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return invite.Link{Host: s.config.Identity.Public, Secret: s.hub.Secret(), Addrs: addrs}
}

// Stranded reports whether the server waits for a network to give this PC an address. Until
// one does, Link leads only to this PC, or to those on the same cable.
func (s *Server) Stranded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.announcer != nil && s.announcer.Stranded()
}

// SetName changes the name that players see from now on.
func (s *Server) SetName(name string) {
	s.turn(func() { s.hub.SetName(name) })
}

// LocalAddr is where a program on this PC reaches the server.
func (s *Server) LocalAddr() netip.AddrPort { return hostport.Local(s.bound()) }

func (s *Server) bound() netip.AddrPort {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket == nil {
		return netip.AddrPort{}
	}
	return s.socket.Addr
}
