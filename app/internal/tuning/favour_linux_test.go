package tuning

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

// It cannot be undone, so it runs in a process of its own.
func TestOneThreadIsPutBeforeTheOthers(t *testing.T) {
	const marker = "LAMPLIGHT_TEST_PUT_FIRST"
	if os.Getenv(marker) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), marker+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	before, err := unix.SchedGetAttr(0, 0)
	if err != nil || before.Policy != unix.SCHED_NORMAL {
		t.Skip("this process is not scheduled as usual:", err)
	}
	makeThreads(spareThreads + 1)
	putFirst()
	lowered := 0
	eachThread(func(thread int, attr *unix.SchedAttr) {
		if thread == unix.Gettid() && attr.Nice != before.Nice {
			t.Errorf("the favoured thread went from %d to %d", before.Nice, attr.Nice)
		} else if attr.Nice >= backgroundNice {
			lowered++
		}
	})
	if lowered < spareThreads-1 {
		t.Errorf("%d threads were lowered", lowered)
	}

	// An update starts the next build from a goroutine that is not the relay's.
	next := exec.CommandContext(t.Context(), "nice")
	var printed []byte
	failed := make(chan error)
	go func() { failed <- Unfavoured(func() (err error) { printed, err = next.Output(); return err }) }()
	if err := <-failed; err != nil || string(printed) != fmt.Sprintln(before.Nice) {
		t.Errorf("a child began at %q, not %d: %v", printed, before.Nice, err)
	}
}
