//go:build !linux

package tuning

// Favour does nothing where a host seldom has only one core.
func Favour() bool { return false }

// Unfavoured runs work.
func Unfavoured(work func() error) error { return work() }
