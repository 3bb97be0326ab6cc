package tuning

import (
	"os"
	"runtime"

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

// putFirst keeps the caller on its thread, and lowers the others. Threads that those make later are as low.
func putFirst() {
	runtime.LockOSThread()
	self := unix.Gettid()
	eachThread(func(thread int, attr *unix.SchedAttr) {
		if thread != self {
			attr.Nice = max(attr.Nice, 0) + backgroundNice // Linux stops at 19
			_ = unix.SchedSetAttr(thread, attr, 0)         // it may have ended
		}
	})
}
