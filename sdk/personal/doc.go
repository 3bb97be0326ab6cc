// Package personal keeps a save's own world safe while it plays in a team's.
//
// The game implements [Save] for one save slot, and says which world it wants
// each time it loads that slot:
//
//	slot, err := personal.Open(folder, rules, "Slot 1", save)
//	if err != nil { ... }
//	defer slot.Close()
//
//	own, err := slot.Own()                      // on Started, for client.OfferProgress
//	err = slot.Enter(client.World().Progress()) // on each WorldLoaded
//	err = slot.Leave()                          // before any solo play
//
// There is no call for recovery. After a crash or an error, the next Enter or
// Leave finishes the job, so do not play a save until one of them has succeeded.
// Every call uses the disk: make them on a loading screen.
//
// # Why a crash loses nothing
//
// The own world is flushed to a file in the data folder before the save is first
// written, and that file is removed only once the save holds the own world again.
// While it exists, the save's world is never believed. During each write of the
// save the file also notes the character's flags, in case the write is cut short.
package personal
