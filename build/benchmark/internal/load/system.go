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

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
)

const (
	// crowdHeap is what the SDKs of 1,000 players allocate in a minute.
	crowdHeap = 3 << 30
	// teamsHeap is ample for the other scenarios, whose players are few.
	teamsHeap = 1 << 30
)

// cpuDuring returns the percent of a core that a process uses while work runs.
func cpuDuring(pid int, work func() error) (float64, error) {
	began := time.Now()
	before, err := process.CPU(pid)
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := process.CPU(pid)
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

// pin keeps this process off one core, and names that core for the host.
func pin() (hostCore string, undo func(), err error) {
	core, share, err := process.SpareCore()
	if err != nil {
		return "", nil, err
	}
	if core == process.AnyCore {
		return "", nil, errors.New("this needs two cores: one for the host and one for its players")
	}
	return strconv.Itoa(core), share, nil
}

// reserveHeap lets the generator run without collections or page faults for a
// while. Either holds frames up, and they then reach the host in a bunch.
func reserveHeap(size int) (undo func()) {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(2*int64(size))
	runtime.GC()
	heap := make([]byte, size)
	_ = unix.Madvise(heap, unix.MADV_HUGEPAGE) // only faster
	for i := 0; i < len(heap); i += os.Getpagesize() {
		heap[i] = 1
	}
	runtime.GC()
	return func() { debug.SetGCPercent(percent); debug.SetMemoryLimit(limit) }
}
