//go:build desktop

package frame

import (
	"context"
	"errors"
	"fmt"

	"github.com/wailsapp/go-webview2/webviewloader"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// minWebView is the oldest WebView2 that can draw the page: Vite builds it for Edge 111.
const minWebView = "111.0.0.0"

// checkWebView looks for WebView2 before Wails does, which would offer a download
// in place of the launcher.
func checkWebView() error {
	version, err := webviewloader.GetAvailableCoreWebView2BrowserVersionString("")
	if err != nil {
		return err
	}
	if version == "" {
		return errors.New("WebView2 is not installed")
	}
	order, err := webviewloader.CompareBrowserVersions(version, minWebView)
	if err == nil && order < 0 {
		return fmt.Errorf("WebView2 %s is too old", version)
	}
	return err
}

// raiseWindow restores a minimised window, and leaves a maximised one so.
func raiseWindow(window context.Context) { runtime.WindowShow(window) }
