package doctor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/logs"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/build"
)

// Cause names what is wrong. Scripts read it, so values are only added.
type Cause string

// The causes.
const (
	CauseOK             Cause = "ok"
	CauseBadAddress     Cause = "bad-address"
	CauseNoVPN          Cause = "no-vpn"
	CauseOtherNetwork   Cause = "other-network"
	CauseHostNotRunning Cause = "host-not-running"
	CauseUDPBlocked     Cause = "udp-blocked"
	CauseTCPBlocked     Cause = "tcp-blocked"
	CauseOtherBuild     Cause = "other-build"
	CauseHostKeyChanged Cause = "host-key-changed"
	CauseNotLetIn       Cause = "not-let-in"
	// CauseFirewall is about this PC: its firewall would keep friends out.
	CauseFirewall Cause = "firewall"
	// CauseLoopbackLink is a link that was made while its host had no network.
	CauseLoopbackLink   Cause = "loopback-link"
	CauseAddressChanged Cause = "address-changed"
	// CauseNoRoute says that this PC has no network of the kind that the host's addresses need.
	CauseNoRoute Cause = "no-route"
	// CauseOwnFirewall is about this PC: its firewall keeps it from calling the host.
	CauseOwnFirewall Cause = "own-firewall"
	// CauseAnswersElsewhere is a host that replies from another of its addresses, which this PC's firewall drops.
	CauseAnswersElsewhere Cause = "answers-elsewhere"
)

// Report is a diagnosis. Summary and NextStep are for the player, and Checks
// for the friend who helps.
type Report struct {
	Cause    Cause   `json:"cause"`
	Summary  string  `json:"summary"`
	NextStep string  `json:"nextStep"`
	Checks   []Check `json:"checks"`

	// dataDir is the folder whose logs a saved report includes, if any.
	dataDir string
}

func newReport(cause Cause, summary, nextStep words.Message) Report {
	return Report{Cause: cause, Summary: summary.String(), NextStep: nextStep.String()}
}

// Check is one thing that was looked at.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// Text returns the report as plain lines. Diagnose puts no invite link in a
// report, and Text removes any that a caller or a host did.
func (r Report) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n\nCause: %s\n", r.Summary, r.NextStep, r.Cause)
	for _, check := range r.Checks {
		mark := "FAIL"
		if check.OK {
			mark = "ok"
		}
		fmt.Fprintf(&text, "  %-4s  %s: %s\n", mark, check.Name, check.Detail)
	}
	return logs.Clean(text.String())
}

// Save writes the report and the end of each log to a new file in dir, which it
// makes if it is missing.
func Save(dir string, r Report) (path string, err error) {
	now := time.Now()
	text := r.Text()
	if r.dataDir != "" {
		text += logs.Recent(r.dataDir)
	}
	var file *os.File
	if err = os.MkdirAll(dir, 0o700); err == nil {
		file, err = os.CreateTemp(dir, "lamplight-report-"+now.Format(time.DateOnly)+"-*.txt")
	}
	if err == nil {
		_, err = fmt.Fprintf(file, "Lamplight %s on %s/%s, %s\n\n%s",
			build.Name(), runtime.GOOS, runtime.GOARCH, now.UTC().Format(time.RFC3339), text)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(file.Name())
		}
	}
	if err != nil {
		return "", words.Error("doctor.report_unsaved", "cause", err)
	}
	return filepath.Abs(file.Name())
}
