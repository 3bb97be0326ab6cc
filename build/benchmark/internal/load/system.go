package load

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// cpuTime is what all threads of a process have used, to the nanosecond.
func cpuTime(pid int) (time.Duration, error) {
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil { // as clock_getcpuclockid makes it
		return 0, fmt.Errorf("reading the CPU time of process %d: %w", pid, err)
	}
	return time.Duration(used.Nano()), nil
}

// cpuDuring returns the percent of a core that a process uses while work runs.
func cpuDuring(pid int, work func() error) (float64, error) {
	began := time.Now()
	before, err := cpuTime(pid)
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := cpuTime(pid)
	return percent(after-before, time.Since(began)), err
}

// peakMemory is the most that a process has had resident, in MB.
func peakMemory(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	if _, err := fmt.Sscan(rest, &kib); err != nil {
		return 0, fmt.Errorf("process %d has ended", pid)
	}
	return kib * 1024 / 1e6, nil
}

// udpPort reports whether a port is bound in this thread's network, and how many
// datagrams have found its buffer full.
func udpPort(port uint16) (overflows int, bound bool) {
	for _, file := range []string{"udp", "udp6"} {
		table, _ := os.ReadFile("/proc/thread-self/net/" + file) // there may be no IPv6
		for line := range strings.Lines(string(table)) {
			if fields := strings.Fields(line); len(fields) > 2 && strings.HasSuffix(fields[1], fmt.Sprintf(":%04X", port)) {
				count, _ := strconv.Atoi(fields[len(fields)-1])
				overflows, bound = overflows+count, true
			}
		}
	}
	return overflows, bound
}

// pin moves this process to the first of its cores, and names the last for the host.
func pin() (hostCore string, undo func(), err error) {
	var all, own unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		return "", nil, err
	}
	for core, seen := 0, 0; seen < all.Count(); core++ {
		if all.IsSet(core) {
			if seen++; seen == 1 {
				own.Set(core)
			}
			hostCore = strconv.Itoa(core)
		}
	}
	if all.Count() < 2 {
		return "", nil, errors.New("this needs two cores: one for the host and one for its players")
	}
	runtime.GC()
	// A collection holds frames up, and they then reach the host in a bunch.
	collect := debug.SetGCPercent(800)
	setAffinity(&own)
	return hostCore, func() { setAffinity(&all); debug.SetGCPercent(collect) }, nil
}

func setAffinity(cores *unix.CPUSet) {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = unix.SchedSetaffinity(id, cores) // the thread may have ended
		}
	}
}
