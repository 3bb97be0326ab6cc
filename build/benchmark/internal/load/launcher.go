package load

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

var linkInState = regexp.MustCompile(`lamplight://[^"]+`)

// hostFromLauncher starts a launcher and clicks Host. It keeps reading the
// launcher's state, as an open page does.
func hostFromLauncher(ctx context.Context, program []string) (*host, error) {
	h, address, err := start(ctx, program, "--browser", "--no-open")
	if err != nil {
		return nil, err
	}
	if err := h.clickHost(ctx, address); err != nil {
		defer h.stop()
		return nil, h.explain(fmt.Errorf("hosting from the launcher: %w", err))
	}
	return h, nil
}

func (h *host) clickHost(ctx context.Context, address string) error {
	page, err := url.Parse(address)
	if err != nil {
		return err
	}
	// Dialling here keeps the connections in this thread's network.
	conns := make(chan net.Conn, 2)
	for range cap(conns) {
		conn, err := net.DialTimeout("tcp4", page.Host, patience)
		if err != nil {
			return err
		}
		conns <- conn
	}
	web := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return <-conns, nil },
	}}
	ask := func(method, path, body string) (io.ReadCloser, error) {
		request, err := http.NewRequestWithContext(ctx, method, "http://"+page.Host+path, strings.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+strings.TrimPrefix(page.Fragment, "token="))
		response, err := web.Do(request)
		if err != nil {
			return nil, err
		}
		if response.StatusCode >= http.StatusBadRequest {
			_ = response.Body.Close()
			return nil, fmt.Errorf("%s: %s", path, response.Status)
		}
		return response.Body, nil
	}
	answer, err := ask(http.MethodPost, "/api/action", `{"host":{}}`)
	if err != nil {
		return err
	}
	_ = answer.Close()
	states, err := ask(http.MethodGet, "/api/state", "")
	if err != nil {
		return err
	}
	defer time.AfterFunc(patience, h.cancel).Stop()
	for lines := bufio.NewReader(states); ; {
		state, err := lines.ReadString('\n')
		if err != nil {
			_ = states.Close()
			return err
		}
		if link := linkInState.FindString(state); link != "" {
			go func() {
				_, _ = io.Copy(io.Discard, states) // until the launcher ends
				_ = states.Close()
			}()
			return h.setLink(strings.ReplaceAll(link, `\u0026`, "&"))
		}
	}
}
