//go:build !windows && !linux

package tuning

// keepPace leaves the process as the system schedules it.
func keepPace() {}
