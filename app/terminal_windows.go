package app

import (
	"os"

	"golang.org/x/sys/windows"
)

// attachTerminal gives a program linked with -H windowsgui the console that it
// was started from, if any. Streams that were redirected stay as they are.
func attachTerminal() {
	const parentProcess = uintptr(^uint32(0)) // ATTACH_PARENT_PROCESS
	hasIn, hasOut, hasErr := usable(os.Stdin), usable(os.Stdout), usable(os.Stderr)
	attach := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole")
	if attached, _, _ := attach.Call(parentProcess); attached == 0 {
		return
	}
	if !hasIn {
		reopen(&os.Stdin, "CONIN$")
	}
	if !hasOut {
		reopen(&os.Stdout, "CONOUT$")
	}
	if !hasErr {
		reopen(&os.Stderr, "CONOUT$")
	}
}

func usable(stream *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(stream.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}

func reopen(stream **os.File, device string) {
	if console, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
		*stream = console
	}
}

// alert shows text in a message box when there is no standard error, as after a double click.
func alert(text string) {
	if usable(os.Stderr) {
		return
	}
	title, _ := windows.UTF16PtrFromString("Lamplight")
	if message, err := windows.UTF16PtrFromString(text); err == nil {
		_, _ = windows.MessageBox(0, message, title, windows.MB_OK|windows.MB_ICONERROR)
	}
}
