package netserver

import (
	"testing"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestAFullWindowOfLargeCommitsKeepsItsLink(t *testing.T) {
	t.Parallel()
	rules, err := coop.LoadProfile("bloodborne")
	orStop(t, err)
	c := benchHunter(t, benchHost(t, t.TempDir()), rules, "Ann")
	ops := []coop.Op{coop.Add("n", 1), coop.Put("state", make([]byte, coop.MaxValue)), coop.Delete("state")}
	window := testsize.Pick[int64](t, pb.Window, pb.Window/8)
	for range window {
		c.Commit(ops...)
	}
	for answered := int64(0); answered < window; {
		c.Flush()
		<-c.Wake()
		for event := range c.Events() {
			switch event := event.(type) {
			case *coop.Connected:
				if !event.SameLink {
					t.Fatalf("the link was dropped: %s", event.Dropped)
				}
			case *coop.Done:
				if orStop(t, event.Err); event.Commit.Changes[0].Before.Number != answered {
					t.Fatalf("answer %d has %+v", answered, event.Commit.Changes[0])
				}
				answered++
			}
		}
	}
}
