package tuning

import (
	"os"
	"runtime"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// backgroundNice gives a thread a ninth of an ordinary one's weight.
const backgroundNice = 10

// Favour puts the calling goroutine before all the others for good, if the process has only one core.
// Go would let a collection, a backup or Badger keep that core for 10 ms at a time. So they get other
// threads, which Linux then holds back. Lowering those takes no privilege. It reports whether it did so.
func Favour() bool {
	if runtime.NumCPU() > 1 || os.Getenv("GOMAXPROCS") != "" {
		return false
	}
	runtime.GOMAXPROCS(2)
	putFirst()
	return true
}

// reserve takes work to a thread that putFirst has spared. A lowered thread cannot rise again without a privilege.
var reserve atomic.Pointer[chan func()]

// Unfavoured runs work at the priority from before Favour, which a program that it starts then inherits.
func Unfavoured(work func() error) error {
	spared := reserve.Load()
	if spared == nil {
		return work()
	}
	done := make(chan error)
	*spared <- func() { done <- work() }
	return <-done
}

// keepReserve returns the thread that it has set aside.
func keepReserve() int {
	thread, works := make(chan int), make(chan func())
	go func() {
		runtime.LockOSThread()
		thread <- unix.Gettid()
		for work := range works {
			work()
		}
	}()
	reserve.Store(&works)
	return <-thread
}

// putFirst keeps the caller on its thread, and lowers the others. Threads that those make later are as low.
func putFirst() {
	runtime.LockOSThread()
	self, spared := unix.Gettid(), keepReserve()
	eachThread(func(thread int, attr *unix.SchedAttr) {
		if thread != self && thread != spared {
			attr.Nice = max(attr.Nice, 0) + backgroundNice // Linux stops at 19
			_ = unix.SchedSetAttr(thread, attr, 0)         // it may have ended
		}
	})
}
