package seal

import (
	"bytes"
	_ "embed"
	"errors"
	"testing"

	"aead.dev/minisign"
)

// The minisign program made this signature, so it also checks our reading against minisign's writing.
//
//go:embed testdata/sealed-v1.bin
var fixture []byte

func fixtureKey(t testing.TB) minisign.PublicKey {
	key, err := minisign.PublicKeyFromFile("testdata/key.pub")
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestFixtureOpens(t *testing.T) {
	if label, err := Verify(fixture, fixtureKey(t)); err != nil || label != (Label{"1.2.3", "linux-server"}) {
		t.Fatalf("got %v, %v", label, err)
	}
}

func TestEveryByteCounts(t *testing.T) {
	key := fixtureKey(t)
	for at := range fixture {
		changed := bytes.Clone(fixture)
		changed[at] ^= 1
		if _, err := Verify(changed, key); err == nil {
			t.Errorf("accepted a change to byte %d", at)
		}
		if _, err := Verify(fixture[:at], key); !errors.Is(err, ErrUnsigned) {
			t.Errorf("cut to %d bytes: %v", at, err)
		}
	}
}

func TestSignRefusesALabelThatNoBuildCouldOpen(t *testing.T) {
	_, key, _ := minisign.GenerateKey(nil)
	for _, label := range []Label{{"1.2", "windows"}, {"01.2.3", "windows"}, {"1.2.3", "../a"}, {"1.2.3", ""}, {"1.2.3", "a\n"}} {
		if _, err := Sign(nil, label, key); err == nil {
			t.Errorf("signed %q", label)
		}
	}
}

func FuzzVerify(f *testing.F) {
	f.Add(fixture)
	key := fixtureKey(f)
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := Verify(file, key); err == nil && !bytes.Equal(file, fixture) {
			t.Fatal("accepted a file that was never signed")
		}
	})
}
