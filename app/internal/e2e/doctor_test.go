package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// expectCause runs the doctor until it names the cause, since a very busy
// machine can look silent.
func expectCause(t *testing.T, machine *rig.Machine, cause, says string, args ...string) {
	t.Helper()
	var doctor *rig.Process
	var status int
	rig.Eventually(t, "the doctor to name "+cause, func() bool {
		doctor = machine.Start(rig.Binary(), append([]string{"doctor"}, args...)...)
		status = doctor.Wait()
		return strings.Contains(strings.Join(doctor.Lines(), "\n"), "Cause: "+cause)
	})
	report, failed := strings.Join(doctor.Lines(), "\n"), cause != "ok"
	if !strings.Contains(report, says) || (status != 0) != failed || failed && !strings.Contains(doctor.Stderr(), cause) {
		t.Errorf("want %q; got status %d, %q and:\n%s", says, status, doctor.Stderr(), report)
	}
}

func TestDoctorSaysWhichPortIsBlocked(t *testing.T) {
	t.Parallel()
	host, guest, _ := overBridge(t)
	server := host.Start(rig.Binary(), "serve")
	link, reports := server.Line(0), t.TempDir()
	expectCause(t, guest, "ok", "Let in: yes", link)

	unblock := host.Block("udp dport 31620")
	expectCause(t, guest, "udp-blocked", "UDP port 31620", link, "--save", reports)
	unblock()
	unblock = host.Block("tcp dport 31621")
	expectCause(t, guest, "tcp-blocked", "TCP port 31621", link)
	unblock()
	server.Stop()
	expectCause(t, guest, "host-not-running", "not hosting there", link)
	host.Block("th dport 31620-31621")
	expectCause(t, guest, "host-not-running", "firewall", link)

	paths, _ := filepath.Glob(filepath.Join(reports, "*.txt"))
	if len(paths) == 0 {
		t.Fatal("no report was saved")
	}
	if saved, _ := os.ReadFile(paths[0]); !strings.Contains(string(saved), "Cause: ") || strings.Contains(string(saved), link[70:90]) {
		t.Errorf("saved:\n%s", saved)
	}
}

func TestDoctorTellsNoVPNFromAnotherOne(t *testing.T) {
	t.Parallel()
	// Both homes use the same subnet, as most do.
	host, guest := atHome(t), atHome(t)
	rig.NewNetwork(t).Plug(host)
	link := host.Start(rig.Binary(), "serve").Line(0)
	expectCause(t, guest, "no-vpn", "Switch on", link)
	expectCause(t, guest, "no-vpn", "Switch on")
	rig.NewNamedNetwork(t, "zt0", "10.147.17").Plug(guest)
	expectCause(t, guest, "other-network", "join that one", link)
	expectCause(t, guest, "ok", "zt0")
}

func TestDoctorAsksTailscale(t *testing.T) {
	t.Parallel()
	_, guest, _ := overTailscale(t)
	expectCause(t, guest, "host-not-running", "offline", "100.70.0.3")
	expectCause(t, guest, "other-network", "in Tailscale", "100.99.0.9")
}
