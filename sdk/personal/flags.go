package personal

import (
	"slices"

	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// inScope returns a new ascending list of the flags that have one of the scopes.
func inScope(rules *coop.Profile, flags []uint32, scopes ...profile.Scope) []uint32 {
	var chosen []uint32
	for _, id := range flags {
		if slices.Contains(scopes, rules.FlagScope(id)) {
			chosen = append(chosen, id)
		}
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}

// characterFlags returns the character's flags that are in any of the lists.
func characterFlags(rules *coop.Profile, lists ...[]uint32) []uint32 {
	return inScope(rules, slices.Concat(lists...), profile.ScopeCharacter)
}

// withCharacter returns world with only its world flags, and those of a character.
func withCharacter(rules *coop.Profile, world coop.Progress, character []uint32) coop.Progress {
	world.Flags = append(inScope(rules, world.Flags, profile.ScopeWorld), character...)
	slices.Sort(world.Flags)
	return world
}
