package tuning

import (
	"os"
	"runtime"
	"runtime/metrics"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// shortSlice is the least that Linux grants. From 6.12 on, a thread that asks for a shorter
	// slice than the running one's takes the core as it wakes, though it gets no more time in all.
	// Anyone may ask, and an older Linux ignores it.
	shortSlice = 100 * time.Microsecond
	// spareThreads, beyond those that run Go, are for system calls that block.
	spareThreads = 8
	// lookEvery is how long a thread that begins later may go without the settings.
	lookEvery = 10 * time.Second
)

// keepPace keeps the relay prompt beside a game that fills every core. No process that is
// started gets the settings, but the flag which sees to that keeps them from new threads too.
// So the threads that will be needed are made first, and any later ones are looked for.
func keepPace() {
	first, err := unix.SchedGetAttr(os.Getpid(), 0)
	if err != nil || first.Policy != unix.SCHED_NORMAL {
		return // a policy that the user has chosen stays
	}
	makeThreads(runtime.GOMAXPROCS(0) + spareThreads)
	threads := []metrics.Sample{{Name: "/sched/threads/total:threads"}}
	var known uint64
	look := func() {
		if metrics.Read(threads); threads[0].Value.Uint64() != known {
			known = threads[0].Value.Uint64()
			hurryThreads(first.Nice)
		}
	}
	look()
	go func() {
		for range time.Tick(lookEvery) {
			look()
		}
	}()
}

// makeThreads has the runtime start so many, which it then keeps.
func makeThreads(count int) {
	var locked, done sync.WaitGroup
	locked.Add(count)
	for range count {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		})
	}
	done.Wait()
}

// hurryThreads does what it is allowed to. chosen is the nice value that the process began with, which
// new threads lose. A higher priority would let a launcher that stores a large world starve the game.
func hurryThreads(chosen int32) {
	eachThread(func(thread int, attr *unix.SchedAttr) {
		if attr.Flags&unix.SCHED_FLAG_RESET_ON_FORK != 0 {
			return
		}
		attr.Flags, attr.Runtime = unix.SCHED_FLAG_RESET_ON_FORK, uint64(shortSlice)
		if kept := *attr; attr.Nice == 0 && chosen != 0 {
			if kept.Nice = chosen; unix.SchedSetAttr(thread, &kept, 0) == nil {
				return
			}
		}
		_ = unix.SchedSetAttr(thread, attr, 0)
	})
}

// eachThread visits the process's threads that have the ordinary policy.
func eachThread(visit func(thread int, attr *unix.SchedAttr)) {
	entries, _ := os.ReadDir("/proc/self/task") // without /proc the system schedules as it would have
	for _, entry := range entries {
		thread, _ := strconv.Atoi(entry.Name())
		if attr, err := unix.SchedGetAttr(thread, 0); err == nil && attr.Policy == unix.SCHED_NORMAL {
			visit(thread, attr)
		}
	}
}
