package launcher

// Library is the Worlds screen: every world that this PC could host.
type Library struct {
	Worlds []KeptWorld `json:"worlds"`
	// History is present once a world's earlier points have been asked for.
	History *History `json:"history,omitempty"`
	// Folder is where an export goes unless the player names another.
	Folder string `json:"folder"`
	// Exported is the file, if the last thing done was an export.
	Exported string `json:"exported"`
	// Imported is present if the last thing done was an import.
	Imported *Imported `json:"imported,omitempty"`
}

// KeptWorld is a world on this PC, with its team.
type KeptWorld struct {
	World   World    `json:"world"`
	Team    string   `json:"team"`
	Game    string   `json:"game"`
	Members []string `json:"members"`
	Hunting bool     `json:"hunting"`
	Deleted bool     `json:"deleted"`
}

// History lists the points that a world can go back to, newest first.
type History struct {
	World  string  `json:"world"`
	Points []Point `json:"points"`
}

// Point is a world as it once was.
type Point struct {
	ID string `json:"id"`
	// At is in RFC 3339.
	At       string   `json:"at"`
	Why      string   `json:"why"`
	Progress Progress `json:"progress"`
}

// Imported is what came of an import.
type Imported struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
}

// Outcome is how an imported file stood to what this PC had.
type Outcome string

// The outcomes, as netserver names them.
const (
	OutcomeKnown     Outcome = "known"
	OutcomeAdded     Outcome = "added"
	OutcomeContinued Outcome = "continued"
	OutcomeForked    Outcome = "forked"
)
