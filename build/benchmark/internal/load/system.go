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

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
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
	runtime.GC()
	// A collection holds frames up, and they then reach the host in a bunch.
	collect := debug.SetGCPercent(800)
	return strconv.Itoa(core), func() { share(); debug.SetGCPercent(collect) }, nil
}
