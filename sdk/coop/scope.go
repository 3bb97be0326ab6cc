package coop

import "github.com/lamplight-coop/lamplight/proto/profile"

// Scope says whose a flag is. Profile.FlagScope returns it.
type Scope = profile.Scope

// The scopes.
const (
	ScopeWorld     = profile.ScopeWorld
	ScopeCharacter = profile.ScopeCharacter
	ScopeVisit     = profile.ScopeVisit
)
