//go:build unix

package e2e

import (
	"syscall"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestASuccessorTakesOverFromAFrozenOwnerAndStays(t *testing.T) {
	t.Parallel()
	ann, bo, cy := fight(t, rig.Serve(t))
	ann.Signal(syscall.SIGSTOP)
	awaitOwner(bo, "Bo")
	awaitOwner(cy, "Bo")
	expectHP(t, 30, bo, cy)

	ann.Send("hp 7 100") // She wakes up believing that the enemies are hers.
	ann.Signal(syscall.SIGCONT)
	if done := ann.Done(); done.OK {
		t.Error("the old owner's report was accepted")
	}
	awaitOwner(ann, "Bo")
	ann.OK("hit 7 5")
	expectHP(t, 25, ann, bo, cy)
	bo.OK("hp 8 100")
	if again := cy.Take("owner"); len(again) > 0 {
		t.Errorf("the owner changed again: %s", again[0].Line)
	}
}
