// Package icon holds Lamplight's lantern. lamplight.svg is the drawing, and
// lamplight.png is that drawing at 256 pixels, for toolkits that take no SVG.
package icon

import _ "embed" // for the picture below

//go:embed lamplight.png
var picture string

// PNG returns the icon as a PNG file.
func PNG() []byte {
	return []byte(picture)
}
