package ecs

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the fixture of a new format")

func TestFixtureLoadsAndPlaysOn(t *testing.T) {
	const path = "testdata/format1.state"
	g := newGame(70).churn(40)
	if *update {
		if err := os.WriteFile(path, g.save(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil || !bytes.Equal(data, g.save()) {
		t.Fatalf("the fixture is not what this build saves: %v", err)
	}
	loaded := newGame(70).churn(200)
	if err := loaded.load(data); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(loaded.minds.values, g.minds.values) || !bytes.Equal(loaded.churn(99).save(), g.churn(99).save()) {
		t.Error("the loaded game goes another way")
	}
}

func TestLoadRefusesAndChangesNothing(t *testing.T) {
	g := newGame(70)
	g.minds.Set(g.Create(), mind{})
	good := g.save()
	with := func(at int, value byte) []byte {
		data := bytes.Clone(good)
		data[at] = value
		return data
	}
	target := newGame(70).churn(20)
	before := target.save()
	refuse := func(data []byte, want string) {
		t.Helper()
		if err := target.load(data); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(target.save(), before) {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
	for size := range good {
		refuse(good[:size], "cut short")
	}
	refuse(with(0, 2), "format 2")
	refuse(newGame(71).save(), "another capacity")
	refuse(g.Save(nil), "other extras")
	refuse(with(13, 3), "more slots")
	refuse(with(17, 0), "set of slots")
	refuse(with(25, 0), "no generation")
	refuse(with(37, 2), "no entity")
	refuse(with(45, 2), "boolean")
	refuse(append(good, 0), "follow its end")
}

func FuzzLoad(f *testing.F) {
	f.Add(newGame(70).churn(5).save())
	f.Add(newGame(70).churn(200).save())
	f.Fuzz(func(t *testing.T, data []byte) {
		g := newGame(70)
		if g.load(data) != nil {
			return
		}
		if !bytes.Equal(g.save(), data) {
			t.Fatal("what was loaded saves differently")
		}
		if g.churn(80); len(slices.Collect(g.Each())) != g.Len() {
			t.Fatal("the count is wrong")
		}
	})
}
