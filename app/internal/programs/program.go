// Package programs keeps the games that a player has added to this PC, starts
// them, and tells how they fare. Nothing in a Program comes from the network
// but, if the player chooses so, its profile.
package programs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/lamplight-coop/lamplight/proto/profile"
)

// maxText bounds a path, and the line of arguments.
const maxText = 4096

// Program is how one game is started on this PC.
type Program struct {
	Path string `json:"program"`
	// Arguments are as the player typed them.
	Arguments string `json:"arguments"`
	// Folder is the working folder. Empty means the program's own.
	Folder string `json:"folder"`
	// ProfileFile is where Profile was read from, if from a file.
	ProfileFile string           `json:"profileFile"`
	Profile     *profile.Profile `json:"-"`
}

// cleanPath undoes what comes with a pasted path: Windows' "Copy as path" adds quotes.
func cleanPath(path string) string {
	path = strings.Trim(strings.TrimSpace(path), `"`)
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if user, err := os.UserHomeDir(); err == nil {
			return filepath.Join(user, rest)
		}
	}
	return path
}

// ReadProfile reads a file that the player named.
func ReadProfile(path string) (*profile.Profile, error) {
	path = cleanPath(path)
	if info, err := os.Stat(path); err != nil || !filepath.IsAbs(path) || !info.Mode().IsRegular() {
		return nil, errors.New("there is no profile at that path; pick the .toml file that came with the game")
	}
	read, err := profile.Load(path)
	if err != nil {
		return nil, fmt.Errorf("that profile cannot be used: %w", err)
	}
	return read, nil
}

// CurrentProfile follows a profile's file as the game is updated. While the
// file is gone or is not this game's, the kept copy serves.
func (p Program) CurrentProfile() *profile.Profile {
	if read, err := ReadProfile(p.ProfileFile); err == nil && read.ID == p.Profile.ID {
		return read
	}
	return p.Profile
}

// Gone reports whether the program's file is no longer there.
func (p Program) Gone() bool {
	_, err := os.Stat(p.Path)
	return err != nil
}

// command is the program's, if it is fit to start.
func (p Program) command() (*exec.Cmd, error) {
	if max(len(p.Path), len(p.Arguments), len(p.Folder)) > maxText {
		return nil, fmt.Errorf("a path, or the arguments, may hold up to %d bytes", maxText)
	}
	switch info, err := os.Stat(p.Path); {
	case !filepath.IsAbs(p.Path):
		return nil, errors.New("pick the game's program, or give its whole path")
	case err != nil:
		return nil, fmt.Errorf("there is no program at %s", p.Path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file; pick the program inside it", p.Path)
	case runtime.GOOS == "windows" && !strings.EqualFold(filepath.Ext(p.Path), ".exe"):
		// Windows would hand a .bat and its arguments to a shell.
		return nil, errors.New("pick the game's .exe file")
	case runtime.GOOS != "windows" && info.Mode()&0o111 == 0:
		return nil, fmt.Errorf("%s is not marked as executable; mark it, or pick another file", p.Path)
	}
	folder := cmp.Or(p.Folder, filepath.Dir(p.Path))
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return nil, fmt.Errorf("there is no working folder at %s; give its whole path, or none", folder)
	}
	arguments, err := split(p.Arguments)
	if err != nil {
		return nil, err
	}
	command := exec.Command(p.Path, arguments...)
	command.Dir, command.SysProcAttr = folder, detached()
	return command, nil
}
