//go:build unix

package update

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strconv"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/update/seal"
)

func TestBadBuildsAreRefused(t *testing.T) {
	p := newPublisher(t)
	good, old := p.sign(working, "1.1.0", "linux-server"), p.sign(working, "0.9.0", "linux-server")
	foreign := p.sign(working, "1.1.0", "linux-client")
	for name, test := range map[string]struct {
		file  []byte
		cause string
	}{
		"unsigned":             {[]byte(working), "unsigned"},
		"empty":                {nil, "unsigned"},
		"another key":          {newPublisher(t).sign(working, "1.1.0", "linux-server"), "another key"},
		"changed bytes":        {bytes.Replace(good, []byte("ready"), []byte("reedy"), 1), "changed after"},
		"relabelled version":   {bytes.Replace(old, []byte("0.9.0"), []byte("1.1.0"), 1), "changed after"},
		"relabelled platform":  {bytes.Replace(foreign, []byte("linux-client"), []byte("linux-server"), 1), "changed after"},
		"old, offered as new":  {old, "really 0.9.0"},
		"for another platform": {foreign, "for linux-client"},
		"cut short":            {good[:len(good)-1], "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			pc := p.pc("1.0.0", "linux-server")
			answer := httptest.NewRecorder()
			pc.Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodPut, filesRoute+"linux-server", bytes.NewReader(test.file)))
			if answer.Code != http.StatusUnprocessableEntity || pc.Status().Phase != PhaseIdle {
				t.Errorf("offered by a guest: answer %d, status %+v", answer.Code, pc.Status())
			}
			err := pc.FromHost(t.Context(), hostAt(t, handingOut(test.file)), "1.1.0")
			expectProblem(t, err, test.cause, "https://example.org/get")
			if status := pc.Status(); status.Phase != PhaseFailed || status.Problem != err.Error() {
				t.Errorf("status is %+v", status)
			}
			if _, err := os.Stat(pc.program.next()); err == nil {
				t.Error("the refused build reached the disk")
			}
			expectInstalled(t, pc, "1.0.0")
		})
	}
}

func TestDownloadOfTheWrongSizeIsRefused(t *testing.T) {
	for cause, size := range map[string]int{"larger than": seal.MaxSize + 1, "download was cut short": 1000} {
		pc := newPublisher(t).pc("1.0.0", "linux-server")
		host := hostAt(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(size))
			_, _ = io.WriteString(w, working)
		}))
		expectProblem(t, pc.FromHost(t.Context(), host, "1.1.0"), cause)
		expectInstalled(t, pc, "1.0.0")
	}
}

func TestBodyWithNoAnnouncedSizeStopsAtTheLimit(t *testing.T) {
	const limit = 2 * chunkSize
	for size, fits := range map[int]bool{limit: true, limit + 1: false, 8 * limit: false} {
		body := bytes.NewReader(make([]byte, size))
		_, err := receive(body, -1, limit, func(int64) {})
		if read := size - body.Len(); (err == nil) != fits || read > limit+chunkSize {
			t.Errorf("%d bytes: read %d, %v", size, read, err)
		}
	}
}

func TestNobodyIsDowngraded(t *testing.T) {
	p := newPublisher(t)
	pc, host := p.pc("1.10.0", "linux-server"), hostAt(t, p.pc("1.9.0", "linux-server").Handler())
	expectProblem(t, pc.FromHost(t.Context(), host, "1.9.0"), "never goes back")
	expectProblem(t, pc.FromHost(t.Context(), host, "dev"), "not a release")

	// Nor by a slower process that shares the file.
	must(t, pc.FromHost(t.Context(), hostAt(t, p.pc("2.0.0", "linux-server").Handler()), "2.0.0"))
	must(t, os.WriteFile(string(pc.program), p.sign(working, "3.0.0", "linux-server"), 0o755))
	_, err := pc.installStaged(t.Context())
	must(t, err)
	expectInstalled(t, pc, "3.0.0")
}

func TestBuildThatDoesNotStartIsTriedAgainOnlyOnRequest(t *testing.T) {
	p := newPublisher(t)
	pc := p.pc("1.0.0", "linux-server")
	expectProblem(t, pc.FromHost(t.Context(), hostAt(t, handingOut(p.sign(broken, "1.1.0", "linux-server"))), "1.1.0"), "did not start")
	expectInstalled(t, pc, "1.0.0")

	mended := hostAt(t, p.pc("1.1.0", "linux-server").Handler())
	expectProblem(t, pc.FromHost(t.Context(), mended, "1.1.0"), "did not start")
	_, err := pc.Install(t.Context(), []netip.AddrPort{mended})
	must(t, err)
	expectInstalled(t, pc, "1.1.0")
}

func TestBuildWithoutAKeySaysSo(t *testing.T) {
	pc := New(Config{Dir: t.TempDir()})
	if status := pc.Status(); status.Enabled || status.Problem == "" {
		t.Errorf("status is %+v", status)
	}
	host := hostAt(t, newPublisher(t).pc("9.0.0", "linux-server").Handler())
	expectProblem(t, pc.FromHost(t.Context(), host, "9.0.0"), "never updates itself")
}
