package desktop

import (
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func registerLinks(program string) error {
	const scheme = `Software\Classes\lamplight`
	quoted := `"` + program + `"`
	return errors.Join(
		setUserValue(scheme, "", "URL:Lamplight invite"),
		setUserValue(scheme, "URL Protocol", ""),
		setUserValue(scheme+`\DefaultIcon`, "", quoted+",0"),
		setUserValue(scheme+`\shell\open\command`, "", quoted+` -- "%1"`),
	)
}

func setUserValue(path, name, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue(name, value)
}

func revealCommand(path string) *exec.Cmd {
	folder, _ := windows.GetWindowsDirectory() // Without it, PATH is searched.
	command := exec.Command(filepath.Join(folder, "explorer.exe"))
	// Explorer wants the quotes around the path alone, which cannot hold one.
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `explorer.exe /select,"` + path + `"`}
	return command
}

func keepAwake() (release func()) {
	const (
		continuous     = 0x80000000 // ES_CONTINUOUS
		systemRequired = 0x1        // ES_SYSTEM_REQUIRED
	)
	released := make(chan struct{})
	go func() {
		// The request belongs to the thread that made it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
		_, _, _ = setState.Call(continuous | systemRequired)
		<-released
		_, _, _ = setState.Call(continuous)
	}()
	return sync.OnceFunc(func() { close(released) })
}

// YieldFocus lets another process bring its window forward, which Windows
// otherwise allows only to the one that the player just started.
func YieldFocus() {
	const anyProcess = uintptr(^uint32(0)) // ASFW_ANY
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("AllowSetForegroundWindow").Call(anyProcess)
}
