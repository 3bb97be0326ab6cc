//go:build !desktop

package frame

import "context"

// runWindow has no toolkit in a plain build, which therefore needs no cgo.
func runWindow(context.Context, Config) error {
	return errNoWindow
}
