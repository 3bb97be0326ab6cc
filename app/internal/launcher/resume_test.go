package launcher

import (
	"os"
	"testing"
)

func TestHostingResumesAfterACrashOnly(t *testing.T) {
	t.Parallel()
	mara, _ := startHost(t)
	leftByACrash, err := os.ReadFile(mara.resumePath())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, note, link string
		hosts            bool
	}{
		{name: "a clean stop"},
		{name: "a crash", note: string(leftByACrash), hosts: true},
		{name: "a crash, then a clicked link", note: string(leftByACrash), link: mara.config.Listen},
		{name: "a restart with its old link", note: `{"version":1,"restart":true,"hosting":true}`, link: mara.config.Listen, hosts: true},
		{name: "a later format", note: `{"version":2,"hosting":true}`},
		{name: "damage", note: `{"version":1,"hos`},
	} {
		if err := mara.Close(); err != nil {
			t.Fatal(err)
		}
		if c.note != "" {
			if err := os.WriteFile(mara.resumePath(), []byte(c.note), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		mara = mara.startAgain("", c.link)
		if s := mara.current(); (s != nil && s.server != nil) != c.hosts {
			t.Errorf("after %s, hosting should be %v", c.name, c.hosts)
		}
	}
}

func TestResumeFixture(t *testing.T) {
	text, err := os.ReadFile("testdata/resume-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	want := resume{Version: 1, Restart: true, Join: "127.0.0.1:31620", HostName: "Mara"}
	if got, err := parseResume(text); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzParseResume(f *testing.F) {
	f.Add([]byte(`{"version":1,"join":"a","hostKey":"b"}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if note, err := parseResume(text); err == nil && note.Version != resumeVersion {
			t.Errorf("%q was accepted", text)
		}
	})
}
