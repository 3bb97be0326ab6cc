package e2e

import (
	"encoding/hex"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// textProgram reads a program's lines in order.
type textProgram struct {
	*rig.Process
	read int
}

// until returns the next line that has the text.
func (p *textProgram) until(text string) string {
	for {
		line := p.Line(p.read)
		if p.read++; strings.Contains(line, text) {
			return line
		}
	}
}

// printed waits for a line with each text, in any order, earlier lines included.
func (p *textProgram) printed(texts ...string) {
	for _, text := range texts {
		(&textProgram{Process: p.Process}).until(text)
	}
}

// shellIn runs commands in dir, with $LAMPLIGHT naming the checkout.
func shellIn(t *testing.T, dir, commands string) {
	t.Helper()
	command := exec.Command("bash", "-ec", commands)
	command.Dir = dir
	command.Env = append(command.Environ(), "LAMPLIGHT="+rig.Source(t, "."))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, output)
	}
}

// folderWithKit is an empty folder after the guide's first step.
func folderWithKit(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, target := range map[string]string{"kit": filepath.Dir(rig.CExample(t)), "lamplight": rig.Binary()} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCExamplePlaysWithAConsole(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(*testing.T) string{
		"C99": func(t *testing.T) string { return rig.CExample(t) },
		"C++": func(t *testing.T) string {
			rig.Need(t, "g++")
			dir := folderWithKit(t)
			shellIn(t, dir, `g++ -x c++ -Wall -Wextra -Werror -I kit "$LAMPLIGHT"/sdk/c/example/*.c -L kit -llamplight -Wl,-rpath,"$PWD/kit"
				cp kit/example.toml .`)
			return filepath.Join(dir, "a.out")
		},
		"CMake": func(t *testing.T) string {
			rig.Need(t, "cmake", "make")
			dir := folderWithKit(t)
			shellIn(t, dir, guideBlock(t, "sh", "cmake"))
			return filepath.Join(dir, "example", "lamplight_example")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playCExample(t, build(t))
		})
	}
}

func playCExample(t *testing.T, program string) {
	server, data := rig.Serve(t), t.TempDir()
	start := func() *textProgram {
		command := exec.Command(program, "--data", data)
		command.Env = append(command.Environ(), "LAMPLIGHT_NAME=Çelik", "LAMPLIGHT_LISTEN="+server.Address)
		return &textProgram{Process: rig.StartCommand(t, command)}
	}
	game := start()
	game.until("no host has been joined")
	game.Send("hosts")
	var number int
	if _, err := fmt.Sscanf(game.until(" at "+server.Address+","), "host %d:", &number); err != nil {
		t.Fatal(err)
	}
	game.Send(fmt.Sprint("join ", number))
	code := strings.TrimPrefix(game.until("knocking"), "knocking with code ")
	if rig.Start(t, "admin", "--data", server.Dir, "admit", code).Wait() != 0 {
		t.Fatalf("the host has no knock with the code %q", code)
	}
	game.until("as Çelik")

	ada := rig.Join(t, "Ada", server.Link, "--game", rig.Source(t, "sdk/c/example/example.toml"))
	ada.OK("create", "ready", "invite Çelik")
	game.until("invited by Ada")
	game.Send("accept", "ready")
	game.until("seat 1: Çelik, ready (you)")
	ada.OK("start", "place 1")
	trade := func(text string) {
		game.printed("Ada is on map 1", "together", "on map 1")
		game.Send("send 4 " + text)
		ada.AwaitMatch("packet", func(e rig.Event) bool {
			return e.From == "Çelik" && e.Channel == 4 && e.Hex == hex.EncodeToString([]byte(text))
		})
		ada.OK("send 4 " + hex.EncodeToString([]byte(text+"\n")))
		game.printed("packet from Ada on channel 4: " + text + "?")
	}
	trade("hello")
	game.Send("flag 1000 on", "flag 7 on")
	game.printed("flag 1000 on", "flag 7 on")
	if flags := ada.Do("world").Flags; !slices.Equal(flags, []int64{7}) {
		t.Fatalf("the world has the flags %v, want 7 and not the character's own", flags)
	}

	game.Kill()
	game = start()
	game.printed("started", "world loaded", "flag 7 on")
	trade("back again")
	if game.Send("quit"); game.Wait() != 0 {
		t.Error("quit failed")
	}
}

func TestCExampleFindsItsLastHostAtANewAddress(t *testing.T) {
	t.Parallel()
	program, server, data := rig.CExample(t), rig.Serve(t), t.TempDir()
	first := &textProgram{Process: rig.StartCommand(t, exec.Command(program, "--data", data, "--name", "Bo", server.Link))}
	first.Send("wait connected", "create Owls", "wait team Owls", "quit")
	first.Wait()
	server.Stop()

	old := netip.MustParseAddrPort(server.Address)
	moved := netip.AddrPortFrom(old.Addr(), old.Port()-4)
	rig.Start(t, "serve", "--data", server.Dir, "--listen", moved.String()).Line(0)
	again := &textProgram{Process: rig.StartCommand(t, exec.Command(program, "--data", data))}
	again.printed("as Bo", "team Owls")
}

func TestCExampleRunsAScriptAndSurvivesBadCommands(t *testing.T) {
	t.Parallel()
	program, server, dir := rig.CExample(t), rig.Serve(t), t.TempDir()
	script := "wait connected\r\ncreate\nready\nstart\nwait together\nsleep 1\nsend 4 I am %s"
	if err := os.WriteFile(filepath.Join(dir, "Bo.txt"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	game := &textProgram{Process: rig.StartCommand(t, exec.Command(program, "--name", "Bo", "--script", filepath.Join(dir, "%s.txt"), server.Link))}
	game.until("sent on channel 4: I am Bo")
	for command, answer := range map[string]string{
		"dance": "commands:", "place 4294967296": "commands:", "flag 7 maybe": "commands:", "send 6 x": "no such channel",
		"sendto 64 4 x": "seat", "join 3": "no such host", strings.Repeat("x", 5000): "at most 4095 bytes",
	} {
		if game.Send(command); !strings.Contains(game.until("error: "), answer) {
			t.Errorf("%.20q was not answered with %q", command, answer)
		}
	}
	game.Send("sleep 50", "flag 9 on")
	game.CloseInput()
	game.until("flag 9 on")
}
