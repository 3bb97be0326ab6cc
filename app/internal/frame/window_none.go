//go:build !desktop

package frame

import "context"

// runWindow has no toolkit in a plain build, which therefore needs no cgo.
func (*Frame) runWindow(context.Context) error {
	return errNoWindow
}
