package page

// Hosting is what only the host sees.
type Hosting struct {
	// Accounts are the other players who have been let in, those online first.
	Accounts []Account `json:"accounts"`
	Bans     []Account `json:"bans"`
	// FirewallBlocks is true while this PC's firewall has no rule that lets friends in.
	FirewallBlocks bool `json:"firewallBlocks"`
	// NoNetwork is true while this PC has no network address to put in its invite link.
	NoNetwork bool `json:"noNetwork,omitempty"`
	// Deserted counts the teams that have no member left.
	Deserted int `json:"deserted,omitempty"`
	// Joinable is absent while the host is in a team. It has the worlds of the last played teams that they are not in.
	Joinable []KeptWorld `json:"joinable,omitempty"`
	// Plans are for the teams that have a guest online.
	Plans []Plan `json:"plans"`
}

// Account is a player whom the host knows.
type Account struct {
	Key    string `json:"key"`
	Name   string `json:"name"`
	Online bool   `json:"online"`
	// Keeper is true for a player who answers knocks.
	Keeper bool `json:"keeper"`
	// Removed is true for a player who must knock, or use the link, again.
	Removed bool `json:"removed"`
}

// Update is how this launcher stands with newer builds.
type Update struct {
	// Enabled is false for a build that never updates itself.
	Enabled bool `json:"enabled"`
	// Percent is how much of a build has arrived, while one is fetched.
	Percent int `json:"percent"`
	// Ready names a build that the next restart would run.
	Ready      string `json:"ready"`
	Restarting bool   `json:"restarting"`
	// Problem says why updating is off or has failed.
	Problem string `json:"problem"`
}

// Step is how far a guest has come in getting onto one build with the host.
type Step string

// An older guest fetches, then restarts or fails. A newer one offers, then waits.
const (
	StepFetching   Step = "fetching"
	StepRestarting Step = "restarting"
	StepFailed     Step = "failed"
	StepOffering   Step = "offering"
	StepWaiting    Step = "waiting"
)

// BuildMatch is a guest's way past a refusal for their build.
type BuildMatch struct {
	Step      Step   `json:"step"`
	HostBuild string `json:"hostBuild"`
	// Problem says why the fetch or the offer failed.
	Problem string `json:"problem"`
}

// Diagnosis is what the doctor found.
type Diagnosis struct {
	Cause    string `json:"cause"`
	Summary  string `json:"summary"`
	NextStep string `json:"nextStep"`
	// Saved is the report's file, once the player has saved it.
	Saved string `json:"saved"`
}
