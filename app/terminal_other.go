//go:build !windows

package app

// attachTerminal has nothing to do where every program inherits its streams.
func attachTerminal() {}

// alert has no place to show text but standard error, which already has it.
func alert(string) {}
