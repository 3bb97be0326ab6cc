package record

import (
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/world"
)

func TestAFactsKeyKeepsItsStoredForm(t *testing.T) {
	const id, prefix = 0xab_0000_01cd, "fact/000000ab000001cd/"
	for want, row := range map[string]world.Row{
		"f0":                           {Kind: world.FlagRow},
		"effffffffffffffff":            {Kind: world.EnemyRow, ID: 1<<64 - 1},
		"r612f00ff":                    {Kind: world.RecordRow, Key: "a/\x00\xff"},
		"r" + strings.Repeat("6b", 64): {Kind: world.RecordRow, Key: strings.Repeat("k", 64)},
	} {
		read, err := ParseRow(want)
		if got := FactKey(id, row); got != prefix+want || FactPrefix(id) != prefix || err != nil || read != row {
			t.Errorf("%+v has the key %q, and is read as %+v: %v", row, got, read, err)
		}
	}
}
