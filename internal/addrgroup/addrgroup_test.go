package addrgroup

import (
	"net/netip"
	"testing"
)

func TestWhichAddressesCountAsOne(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"10.0.0.1", "10.0.0.2"}:                false,
		{"10.0.0.1", "::ffff:10.0.0.1"}:         true,
		{"::ffff:10.0.0.1", "::ffff:10.0.0.2"}:  false,
		{"2001:db8::1", "2001:db8::8000:0:0:2"}: true,
		{"fd00::1", "fd00::2"}:                  false,
		{"2001:db8::1", "2001:db8:0:1::1"}:      false,
		{"fe80::1%1", "fe80::2%1"}:              false,
	} {
		if got := Of(netip.MustParseAddr(pair[0])) == Of(netip.MustParseAddr(pair[1])); got != want {
			t.Errorf("%v: %v", pair, got)
		}
	}
}

func TestTheOldestOfTheLargestGroupGivesWay(t *testing.T) {
	few, many := netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr("2001:db8::1")
	var r Roll[string]
	r.Add("a", few)
	r.Add("b", many)
	r.Add("c", many.Next())
	if item, count := r.Crowded(); item != "b" || count != 2 || r.Count(few) != 1 {
		t.Errorf("%q of %d", item, count)
	}
	r.Remove("b")
	if _, listed := r.Remove("b"); listed {
		t.Error("removed twice")
	}
	if item, _ := r.Oldest(many); item != "c" {
		t.Errorf("the oldest left is %q", item)
	}
	r.Remove("c")
	if _, found := r.Oldest(many); found || r.Len() != 1 || len(r.counts) != 1 {
		t.Errorf("left: %+v", r)
	}
}
