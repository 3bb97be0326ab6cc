package stage

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/scene"
)

func TestOnlyNewPressesCount(t *testing.T) {
	var c controls
	for _, text := range []string{`{"attack":1}`, `{"attack":2}`, `{"attack":0}`, `{"attack":1,"moveX":9}`} {
		if err := c.read([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if want := (scene.Input{Attack: 2, MoveX: 1}); c.input != want {
		t.Errorf("input = %+v, want %+v", c.input, want)
	}
}

func FuzzControls(f *testing.F) {
	f.Add([]byte(`{"moveX":-1e300,"use":-4,"choice":7}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var c controls
		err := c.read(text)
		if in := c.input; err != nil && in != (scene.Input{}) || max(in.MoveX, -in.MoveX, in.MoveY, -in.MoveY) > 1 || in.Use < 0 {
			t.Errorf("%q gave %+v, %v", text, in, err)
		}
	})
}

func TestThePickIsKept(t *testing.T) {
	dir := t.TempDir()
	characters := OpenCharacters(dir)
	characters.Provide("Mara")
	for _, name := range []string{"Second", "Third"} {
		if err := characters.Create(name, 1); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string) {
		t.Helper()
		if picked, _ := OpenCharacters(dir).Picked(); picked.Character.Name != want {
			t.Errorf("picked %+v, want %s", picked, want)
		}
	}
	expect("Third")
	fixture, err := os.ReadFile("testdata/character-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{string(fixture): "Second", `{"version":2,"slot":2}`: "Mara", "{": "Mara"} {
		if err := os.WriteFile(filepath.Join(dir, pickFile), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(want)
	}
}
