package netserver

import (
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// The facts go by way of the store, so every checksum holds and only the digest can tell.
func TestAWorldThatFailsItsDigestIsRebuilt(t *testing.T) {
	rules, err := coop.LoadProfile("bloodborne")
	orStop(t, err)
	dir := t.TempDir()
	s := benchHost(t, dir)
	ann := benchHunter(t, s, rules, "Ann")
	ann.Take(1)
	for done := 0; done == 0; {
		done = answers(t, ann)
	}
	ann.Close()
	orStop(t, s.Close())

	rows, err := store.Open(dir, store.Options{})
	orStop(t, err)
	var batch kv.Batch
	batch.DeletePrefix("fact/")
	orStop(t, rows.Commit(&batch))
	orStop(t, rows.Close())

	s = benchHost(t, dir)
	if worlds := s.Worlds(); len(worlds) != 1 || worlds[0].Items != 1 {
		t.Errorf("worlds %+v", worlds)
	}
	if told := s.Notices(); len(told) != 1 || !strings.Contains(told[0], "the last 1 of") {
		t.Errorf("told %q", told)
	}
	if s.DismissNotices(); len(s.Notices()) > 0 {
		t.Error("the notice stays")
	}
}
