package porter

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

const forever = time.Minute

// serve returns a port's address, and a channel that is closed when an endless download has ended.
func serve(t *testing.T, limits Limits) (address string, cut <-chan struct{}) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ended, routes := make(chan struct{}), http.NewServeMux()
	routes.HandleFunc("/ignore", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("/keep", func(_ http.ResponseWriter, r *http.Request) { ConnOf(r).Keep() })
	routes.HandleFunc("/read", func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	routes.HandleFunc("/download", func(w http.ResponseWriter, _ *http.Request) {
		defer close(ended)
		for err, chunk := error(nil), make([]byte, 1<<20); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	server := &http.Server{Handler: routes}
	go func() { _ = Serve(server, listener, limits) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String(), ended
}

// dial connects from 127.0.0.n.
func dial(t *testing.T, address string, n byte) net.Conn {
	t.Helper()
	if n != 1 && runtime.GOOS == "darwin" {
		t.Skip("macOS has one loopback address")
	}
	conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, n)}}).DialContext(t.Context(), "tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.SetDeadline(time.Now().Add(forever))
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func head(path string, bodySize int) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n", path, bodySize)
}

func answered(conn net.Conn) bool {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func ask(conn net.Conn, path string) bool {
	_, err := io.WriteString(conn, head(path, 0))
	return err == nil && answered(conn)
}

func dropped(conn net.Conn) bool {
	_, err := io.Copy(io.Discard, conn)
	return !errors.Is(err, os.ErrDeadlineExceeded)
}

var impatient = Limits{Conns: 9, ConnsPerIP: 9, Patience: 300 * time.Millisecond, MostPatience: 600 * time.Millisecond, LeastRate: 4000}

func TestWhoeverKeepsTheServerWaitingIsDropped(t *testing.T) {
	t.Parallel()
	address, _ := serve(t, impatient)
	conns := map[string]net.Conn{}
	for name, c := range map[string]struct{ first, drip string }{
		"silent":              {},
		"slow header":         {"GET /ignore HTTP/1.1\r\nHost: ", "a"},
		"idle":                {head("/ignore", 0), ""},
		"absent body":         {head("/read", 100_000), ""},
		"absent, unread body": {head("/ignore", 100_000), ""},
		"slow body":           {head("/read", 100_000), "a"},
		"slow, unread body":   {head("/ignore", 100_000), "a"},
		"a body that stops":   {head("/read", 1<<30) + strings.Repeat("a", 1<<20), ""},
	} {
		conn := dial(t, address, 1)
		conns[name] = conn
		go func() {
			for _, err := io.WriteString(conn, c.first); err == nil && c.drip != ""; time.Sleep(20 * time.Millisecond) {
				_, err = io.WriteString(conn, c.drip)
			}
		}()
	}
	for name, conn := range conns {
		if !dropped(conn) {
			t.Errorf("%s: still open", name)
		}
	}
}

func TestADownloadThatNobodyReadsIsDropped(t *testing.T) {
	t.Parallel()
	limits := impatient
	limits.Patience = 2 * time.Second // for the request to arrive on a busy machine
	address, cut := serve(t, limits)
	_, _ = io.WriteString(dial(t, address, 1), head("/download", 0))
	select {
	case <-cut:
	case <-time.After(forever):
		t.Error("it is still being sent")
	}
}

func TestABodyThatKeepsComingOutlastsThePatience(t *testing.T) {
	t.Parallel()
	const pieces, size = 25, 40_000
	address, _ := serve(t, Limits{Conns: 1, ConnsPerIP: 1, Patience: 2 * time.Second, MostPatience: forever, LeastRate: 4000})
	conn := dial(t, address, 1)
	_, _ = io.WriteString(conn, head("/read", pieces*size))
	for range pieces {
		_, _ = conn.Write(make([]byte, size))
		time.Sleep(100 * time.Millisecond)
	}
	if !answered(conn) {
		t.Error("it was cut off")
	}
}

func TestPatienceLastsAtTheLeastRateAndNotBelow(t *testing.T) {
	limits := &Limits{Patience: 5 * time.Second, MostPatience: 30 * time.Second, LeastRate: 4000}
	for rate, want := range map[int]time.Duration{3960: -5 * time.Second, 4000: limits.Patience, 8000: limits.MostPatience} {
		p := newPatience(limits)
		for range 1000 {
			p.spend(time.Second, rate)
		}
		if p.left != want {
			t.Errorf("at %d bytes a second %v is left, want %v", rate, p.left, want)
		}
	}
}

func TestWhoGivesWay(t *testing.T) {
	t.Parallel()
	address, _ := serve(t, Limits{Conns: 5, ConnsPerIP: 3, Patience: time.Hour, MostPatience: time.Hour, LeastRate: 1})
	var open []net.Conn
	for step, c := range []struct {
		from  byte
		path  string
		loser int // an earlier step, or -1
	}{
		{1, "/ignore", -1}, {2, "/keep", -1}, {2, "/ignore", -1}, {2, "/ignore", -1},
		{2, "/ignore", 2}, // its address is full
		{3, "/keep", -1},
		{4, "/keep", 3}, // the port is full
		{5, "/keep", 0}, {6, "/keep", 4},
	} {
		open = append(open, dial(t, address, c.from))
		if !ask(open[step], c.path) {
			t.Fatalf("step %d was not served", step)
		}
		if c.loser >= 0 {
			if !dropped(open[c.loser]) {
				t.Fatalf("step %d left %d open", step, c.loser)
			}
			open[c.loser] = nil
		}
		for earlier, conn := range open {
			if conn != nil && !ask(conn, "/ignore") {
				t.Fatalf("step %d ended %d", step, earlier)
			}
		}
	}
	// The reset may come before the dial returns.
	if conn, err := net.DialTimeout("tcp", address, forever); err == nil {
		defer conn.Close()
		if ask(conn, "/ignore") {
			t.Error("served beyond the limit, with every other connection kept")
		}
	}
}
