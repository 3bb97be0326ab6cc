package e2e

import (
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestAdminRunsAServerWithNoWindow(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	admin := func(status int, args ...string) string {
		t.Helper()
		run := rig.Start(t, append([]string{"admin", "--data", server.Dir}, args...)...)
		if got := run.Wait(); got != status {
			t.Fatalf("admin %q: status %d: %s", args, got, run.Stderr())
		}
		return strings.Join(run.Lines(), "\n") + run.Stderr()
	}
	contains := func(text, want string) {
		t.Helper()
		if !strings.Contains(text, want) {
			t.Fatalf("no %q in %q", want, text)
		}
	}

	ann := rig.StartConsole(t, t.TempDir(), "Ann Lee", server.Address)
	ann.Await("knocking")
	contains(admin(0, "knocks"), "Ann Lee")
	contains(admin(1, "admit", "Bo"), "nobody")
	admin(0, "admit", "Ann Lee")
	ann.Await("connected")
	admin(0, "keeper", "Ann Lee")
	contains(admin(0, "--json"), `"name":"Ann Lee","online":true,"keeper":true`)

	admin(0, "remove", "Ann Lee")
	contains(ann.Await("refused").Reason, "removed")
	admin(0, "ban", "Ann Lee")
	contains(rig.StartConsole(t, ann.Dir, "Ann Lee", server.Link).Await("refused").Reason, "banned")
	contains(admin(0, "bans"), "Ann Lee")
	admin(0, "unban", "Ann Lee")

	contains(admin(0, "link"), server.Link)
	fresh := admin(0, "revoke")
	contains(rig.StartConsole(t, ann.Dir, "Ann Lee", server.Link).Await("refused").Reason, "no longer works")
	rig.StartConsole(t, ann.Dir, "Ann Lee", fresh).Await("connected")

	admin(2, "dance")
	server.Kill()
	contains(admin(1), "no server is running")
}
