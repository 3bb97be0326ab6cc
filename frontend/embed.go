// Package frontend carries the launcher's page inside the binary. The dist
// folder is committed, so that building Lamplight needs Go alone; `npm run
// build` remakes it from src.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed dist
var files embed.FS

// Dist returns the built page, with index.html at its root.
func Dist() fs.FS {
	dist, err := fs.Sub(files, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed name.
	}
	return dist
}
