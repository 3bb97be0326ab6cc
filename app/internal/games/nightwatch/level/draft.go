package level

import (
	"bytes"
	"fmt"
)

// draft is a map being laid out: rooms are cut from solid wall, and then furnished.
type draft struct {
	level Level
	tiles [][]byte
}

// newDraft begins a map whose lamp is on a tile.
func newDraft(id uint32, name, theme string, w, h, lampX, lampY int) *draft {
	d := &draft{level: Level{ID: id, Name: name, Theme: theme, Start: Centre(lampX, lampY+2)}}
	for range h {
		d.tiles = append(d.tiles, bytes.Repeat([]byte{'#'}, w))
	}
	d.prop(lampX, lampY, Prop{ID: "lamp", Kind: "lamp", Flag: id})
	return d
}

// fill covers a rectangle, both corners included.
func (d *draft) fill(tile byte, left, top, right, bottom int) {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			d.tiles[y][x] = tile
		}
	}
}

// room is fill with the corners cut off.
func (d *draft) room(tile byte, left, top, right, bottom, cut int) {
	for i := range cut + 1 {
		d.fill(tile, left+i, top+cut-i, right-i, bottom-cut+i)
	}
}

// put sets single tiles, given as pairs of x and y.
func (d *draft) put(tile byte, xy ...int) {
	for i := 0; i < len(xy); i += 2 {
		d.tiles[xy[i+1]][xy[i]] = tile
	}
}

// spawn adds enemies at pairs of x and y. Worlds name them by their order, so add new ones last.
func (d *draft) spawn(kind string, xy ...int) {
	for i := 0; i < len(xy); i += 2 {
		d.level.Spawns = append(d.level.Spawns, Spawn{uint32(len(d.level.Spawns) + 1), kind, Centre(xy[i], xy[i+1])})
	}
}

func (d *draft) prop(x, y int, p Prop) {
	p.At = Centre(x, y)
	d.level.Props = append(d.level.Props, p)
}

func (d *draft) item(x, y int, id uint64, name string) {
	d.prop(x, y, Prop{ID: fmt.Sprint("item-", id), Kind: "item", Item: id, Label: name})
}

func (d *draft) exit(x, y int, to uint32, side Vec) {
	d.prop(x, y, Prop{ID: "exit-" + fmt.Sprint(to), Kind: "exit", To: to, Label: names[to], Side: side})
}

func (d *draft) done() *Level {
	for _, row := range d.tiles {
		d.level.Rows = append(d.level.Rows, string(row))
	}
	return &d.level
}
