//go:build desktop

package frame

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"github.com/lamplight-coop/lamplight/build/icon"
)

// runWindow shows the page in a Wails window until it is closed or ctx ends. It
// returns errNoWindow if the window never came up.
func (f *Frame) runWindow(ctx context.Context) (err error) {
	config := f.config
	if err := checkWebView(); err != nil {
		config.Log.Warn("this PC cannot show the window, so Lamplight uses the browser", "cause", err)
		return errNoWindow
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var opened atomic.Bool
	defer func() {
		if opened.Load() {
			return
		}
		// Wails panics when the display named in the environment does not answer.
		cause := recover()
		if cause == nil {
			cause = err
		}
		config.Log.Warn("the window did not open, so Lamplight uses the browser", "cause", cause)
		err = errNoWindow
	}()

	closed := make(chan struct{})
	defer close(closed)
	app := windowOptions(config)
	var started atomic.Pointer[context.Context]
	app.Bind = []any{&Bridge{ctx: ctx, launcher: config.Launcher, pick: func(title string, folder bool) (string, error) {
		return pick(*started.Load(), title, folder)
	}}}
	app.OnStartup = func(window context.Context) {
		started.Store(&window)
		opened.Store(true)
	}
	// Not at startup: a request to quit is lost until the toolkit's loop runs.
	var firstLoad sync.Once
	app.OnDomReady = func(window context.Context) {
		firstLoad.Do(func() {
			go forwardStates(window, config.Launcher.Watch(ctx), closed)
			f.markShown(address{}, func() { raiseWindow(window) })
		})
	}
	// Wails asks this for a signal and for our own request too, both of which end ctx.
	app.OnBeforeClose = func(context.Context) (prevent bool) {
		select {
		case <-f.shown:
			return ctx.Err() == nil && !config.Launcher.MayClose()
		default:
			return false // There is no page to ask in.
		}
	}
	return wails.Run(app)
}

func pick(window context.Context, title string, folder bool) (string, error) {
	dialog := runtime.OpenDialogOptions{Title: title}
	if folder {
		return runtime.OpenDirectoryDialog(window, dialog)
	}
	return runtime.OpenFileDialog(window, dialog)
}

// forwardStates feeds the page, and closes the window when the states end.
func forwardStates(window context.Context, states <-chan []byte, closed <-chan struct{}) {
	for state := range states {
		runtime.EventsEmit(window, "state", string(state))
	}
	select {
	case <-closed:
	default:
		// After an update this process lives on, and GTK would leave its dead window on
		// the screen. Asking for the size waits until the window has been hidden.
		runtime.WindowHide(window)
		runtime.WindowGetSize(window)
		runtime.Quit(window)
	}
}

func windowOptions(config Config) *options.App {
	return &options.App{
		Title:  "Lamplight",
		Width:  1180,
		Height: 760,
		// The smallest size that every screen is laid out for.
		MinWidth:  1024,
		MinHeight: 640,
		// The page's own dark, so that nothing flashes white while it loads.
		BackgroundColour: options.NewRGB(0x0c, 0x0a, 0x0d),
		AssetServer:      &assetserver.Options{Assets: config.Page, Middleware: withPolicy},
		// Players paste links with the mouse too.
		EnableDefaultContextMenu: true,
		// The page needs no GPU, and WebKitGTK draws a blank window on some drivers.
		Linux:   &linux.Options{Icon: icon.PNG(), ProgramName: "lamplight", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Windows: &windows.Options{Theme: windows.Dark},
		Mac:     &mac.Options{Appearance: mac.NSAppearanceNameDarkAqua},
	}
}
