package nightwatch

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/slots"
)

const portraitSize = 48

// coats are the colours of scene.Hunter's looks.
var coats = [slots.Looks]color.RGBA{
	{178, 52, 62, 255}, {48, 150, 152, 255}, {218, 154, 56, 255}, {134, 90, 190, 255}, {104, 142, 70, 255}, {214, 204, 180, 255},
}

// drawPortrait returns a PNG of a hunter in hat and scarf, lit from the left.
func drawPortrait(look int) []byte {
	coat := coats[min(max(look, 0), len(coats)-1)]
	picture := image.NewRGBA(image.Rect(0, 0, portraitSize, portraitSize))
	for row := range portraitSize {
		for column := range portraitSize {
			x, y := float64(column)-portraitSize/2+0.5, float64(row)
			oval := func(cx, cy, w, h float64) bool { return math.Hypot((x-cx)/w, (y-cy)/h) < 1 }
			paint, light := coat, 0.85-x/36
			switch {
			case oval(0, 13, 10, 9) && y >= 12 && y < 15: // hatband
			case oval(0, 13, 10, 9) && y < 15, oval(0, 17, 18, 3.2):
				paint = color.RGBA{44, 38, 52, 255}
			case oval(-4, 23.5, 1.2, 1.2), oval(4, 23.5, 1.2, 1.2): // eyes
				paint, light = color.RGBA{28, 22, 30, 255}, 1
			case oval(0, 32, 10.5, 4.6): // scarf
				light *= 1.2
			case oval(0, 24, 8, 9):
				paint, light = color.RGBA{226, 184, 150, 255}, light*min(1, (y-14)/9)
			case oval(0, 50, 20, 16):
				light *= min(0.8, 0.4+math.Abs(x)/4)
			default: // lamplight behind
				paint, light = color.RGBA{150, 112, 72, 255}, max(0.2, 1-math.Hypot(x+8, y-20)/38)
			}
			// A few bands of light keep the file small: it is in every frame.
			shade := func(c uint8) uint8 { return uint8(min(float64(c)*math.Round(light*7)/7, 255)) }
			picture.SetRGBA(column, row, color.RGBA{shade(paint.R), shade(paint.G), shade(paint.B), 255})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer cannot fail
	return file.Bytes()
}

// dataURL returns "" for anything but a small PNG, since a teammate's could be any bytes.
func dataURL(portrait []byte) string {
	size, err := png.DecodeConfig(bytes.NewReader(portrait))
	if err != nil || max(size.Width, size.Height) > 256 {
		return ""
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(portrait)
}
