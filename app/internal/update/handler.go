package update

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/update/seal"
	"github.com/lamplight-coop/lamplight/internal/addrgroup"
	"github.com/lamplight-coop/lamplight/internal/words"
)

// The routes between a host and its guests. They are frozen; see docs/reference/updates.md.
const (
	infoRoute  = "/v1/build/info"
	checkRoute = "/v1/build/check"
	filesRoute = "/v1/build/files/" // and a platform
)

// maxDownloads serves a group at once, and leaves the host's uplink to a hunt.
const maxDownloads = 4

// hostInfo is the answer of infoRoute and checkRoute. Fields may only be added.
type hostInfo struct {
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// Updates is false if the host never updates itself.
	Updates bool `json:"updates"`
	// Checking is true while a look at the feed is due or under way.
	Checking bool `json:"checking"`
	// Ready is the version that the host will restart on, or "".
	Ready string `json:"ready"`
}

// Handler returns the routes under /v1/build/. They ask for no credentials: a
// guest too old to be let in must reach them, and builds prove themselves.
func (u *Updater) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+infoRoute, u.serveInfo)
	routes.HandleFunc("POST "+checkRoute, func(w http.ResponseWriter, r *http.Request) {
		u.CheckFeed()
		u.serveInfo(w, r)
	})
	routes.Handle("GET "+filesRoute+"{platform}", limited(u.downloads, u.serveBuild))
	routes.Handle("PUT "+filesRoute+"{platform}", limited(u.uploads, u.takeBuild))
	return routes
}

// limited gives each request one of the slots, and one address no more than half of them, rounded up.
func limited(slots chan struct{}, next http.HandlerFunc) http.Handler {
	var mutex sync.Mutex
	var served addrgroup.Roll[*http.Request]
	enter := func(r *http.Request) bool {
		from, _ := netip.ParseAddrPort(r.RemoteAddr) // all that have none count as one
		mutex.Lock()
		defer mutex.Unlock()
		if 2*served.Count(from.Addr()) >= cap(slots) {
			return false
		}
		select {
		case slots <- struct{}{}:
			served.Add(r, from.Addr())
			return true
		default:
			return false
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !enter(r) {
			http.Error(w, words.New("update.host_busy").String(), http.StatusTooManyRequests)
			return
		}
		defer func() {
			mutex.Lock()
			defer mutex.Unlock()
			served.Remove(r)
			<-slots
		}()
		next(w, r)
	})
}

func (u *Updater) serveInfo(w http.ResponseWriter, _ *http.Request) {
	u.mutex.Lock()
	info := hostInfo{Version: u.release.Version, Platform: u.release.Platform, Updates: u.status.Enabled, Checking: u.checking}
	u.mutex.Unlock()
	info.Ready = u.stagedVersion()
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(info) // The guest has gone.
}

func (u *Updater) serveBuild(w http.ResponseWriter, r *http.Request) {
	file, size := u.openBuild(r.PathValue("platform"))
	if file == nil {
		http.Error(w, words.New("update.host_has_no_build").String(), http.StatusNotFound)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	for extend := keepAlive(w); r.Method == http.MethodGet; {
		extend(0)
		if _, err := io.CopyN(w, file, chunkSize); err != nil {
			return
		}
	}
}

// keepAlive replaces the server's deadlines with those of a transfer. Call the
// result whenever the transfer moves.
func keepAlive(w http.ResponseWriter) (extend func(done int64)) {
	control, end := http.NewResponseController(w), time.Now().Add(transferTimeout)
	_ = control.SetReadDeadline(end)
	return func(int64) {
		_ = control.SetWriteDeadline(time.Now().Add(min(stallTimeout, time.Until(end))))
	}
}

// takeBuild stages a newer guest's build. What is not a newer, signed build
// never shows in Status, so a stranger cannot put a failure on the host's screen.
func (u *Updater) takeBuild(w http.ResponseWriter, r *http.Request) {
	if u.enabled() != nil || r.PathValue("platform") != u.release.Platform {
		http.Error(w, words.New("update.host_takes_no_build").String(), http.StatusNotFound)
		return
	}
	control, end := http.NewResponseController(w), time.Now().Add(transferTimeout)
	_ = control.SetWriteDeadline(end.Add(startTimeout))
	file, err := receive(r.Body, r.ContentLength, seal.MaxSize, func(int64) {
		_ = control.SetReadDeadline(time.Now().Add(min(stallTimeout, time.Until(end))))
	})
	var label seal.Label
	if err == nil {
		label, err = seal.Verify(file, u.release.key)
	}
	if err == nil && (label.Platform != u.release.Platform || !newer(label.Version, u.release.Version)) {
		err = words.Error("update.not_newer_for_host")
	}
	if err != nil {
		http.Error(w, words.New("update.host_refused", "cause", err).String(), http.StatusUnprocessableEntity)
		return
	}
	_ = control.SetReadDeadline(time.Time{})
	received := func(context.Context, func(_, _ int64)) ([]byte, error) { return file, nil }
	if u.stage(r.Context(), request{version: label.Version, sources: []source{received}}) != nil {
		// The cause may name the host's folders, so it stays on the host's screen.
		http.Error(w, words.New("update.host_could_not_install").String(), http.StatusConflict)
		u.log.Warn("a guest's build was not installed", "cause", u.Status().Problem)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
