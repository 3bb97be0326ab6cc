//go:build desktop && !windows

package frame

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// checkWebView has nothing to look for where the web view is linked in.
func checkWebView() error { return nil }

func raiseWindow(window context.Context) {
	runtime.WindowShow(window)
	// In GTK, this is the call that presents a window.
	runtime.WindowUnminimise(window)
}
