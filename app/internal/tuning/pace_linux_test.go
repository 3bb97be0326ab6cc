package tuning

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

func TestThreadsAreHurriedAndChildrenAreNot(t *testing.T) {
	attrOf := func(id int) *unix.SchedAttr {
		t.Helper()
		attr, err := unix.SchedGetAttr(id, 0)
		if err != nil {
			t.Skip(err)
		}
		return attr
	}
	before := attrOf(os.Getpid())
	threads, err := os.ReadDir("/proc/self/task")
	if err != nil || before.Policy != unix.SCHED_NORMAL {
		t.Skip("this process is not scheduled as usual:", err)
	}
	keepPace()
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		attr := attrOf(id)
		knowsSlices := before.Runtime != 0
		if attr.Flags&unix.SCHED_FLAG_RESET_ON_FORK == 0 || knowsSlices && attr.Runtime != uint64(shortSlice) || attr.Nice != before.Nice {
			t.Errorf("a thread has %+v, after %+v", attr, before)
		}
	}

	game := exec.CommandContext(t.Context(), "cat")
	input, _ := game.StdinPipe()
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	if attr := attrOf(game.Process.Pid); attr.Nice != max(before.Nice, 0) || attr.Runtime == uint64(shortSlice) {
		t.Errorf("a child has %+v", attr)
	}
	_ = input.Close()
	_ = game.Wait()
}
