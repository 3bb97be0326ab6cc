package netserver

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// arrive returns a client that the host has let in.
func arrive(t *testing.T, s *Server, name string) *coop.Client {
	folder, err := home.Open(t.TempDir())
	mustSucceed(t, err)
	c, err := coop.Dial(coop.Config{Host: s.Link().String(), Home: folder, Name: name, Launcher: true, Listen: "127.0.0.1:0"})
	mustSucceed(t, err)
	t.Cleanup(c.Close)
	c.Rename(name)
	awaitAnswer(t, c)
	return c
}

func awaitAnswer(t *testing.T, c *coop.Client) {
	for range 1000 {
		if answers(t, c) > 0 {
			return
		}
	}
	t.Fatal("the host does not answer")
}

func TestACrowdIsToldOnceAndStillServed(t *testing.T) {
	t.Parallel()
	var told atomic.Int32
	config := libraryConfig(t)
	config.Listen, config.Crowded = "127.0.0.1:0", func() bool {
		runtime.LockOSThread()
		told.Add(1)
		return true
	}
	s, err := Start(config)
	mustSucceed(t, err)
	t.Cleanup(func() { mustSucceed(t, s.Close()) })

	var clients []*coop.Client
	for i := range crowd - 1 {
		clients = append(clients, arrive(t, s, fmt.Sprint("Player ", i)))
	}
	if told.Load() != 0 || s.crowded.Load() {
		t.Errorf("%d players were taken for a crowd", len(clients))
	}
	arrive(t, s, "The last")
	// So many requests at once make the socket busy, and the relay then sleeps between its turns.
	for i, c := range clients {
		c.Rename(fmt.Sprint("Hunter ", i))
		c.Flush()
	}
	for _, c := range clients {
		awaitAnswer(t, c)
	}
	if told.Load() != 1 || !s.crowded.Load() {
		t.Errorf("told %d times, and crowded is %v", told.Load(), s.crowded.Load())
	}
}
