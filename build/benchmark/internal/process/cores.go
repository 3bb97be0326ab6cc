package process

import (
	"errors"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"
)

// SpareCore keeps this process off one core, and returns that core for a server,
// with a function that undoes it. With a single core it returns AnyCore.
func SpareCore() (core int, undo func(), err error) {
	var all unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		return 0, nil, err
	}
	if all.Count() < 2 {
		return AnyCore, func() {}, nil
	}
	for !all.IsSet(core) {
		core++
	}
	rest := all
	rest.Clear(core)
	if err := confine(&rest); err != nil {
		return 0, nil, err
	}
	runtime.GOMAXPROCS(rest.Count())
	return core, func() {
		_ = confine(&all) // it has just worked for a narrower set
		runtime.SetDefaultGOMAXPROCS()
	}, nil
}

func confine(cores *unix.CPUSet) error {
	// The second pass catches a thread that began during the first.
	for range 2 {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return err
		}
		for _, thread := range threads {
			id, err := strconv.Atoi(thread.Name())
			if err == nil {
				err = unix.SchedSetaffinity(id, cores)
			}
			if err != nil && !errors.Is(err, unix.ESRCH) {
				return err
			}
		}
	}
	return nil
}
