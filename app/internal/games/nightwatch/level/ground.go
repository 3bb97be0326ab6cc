package level

import "math"

// Ground is a map with its gates as they stand.
type Ground struct {
	w, h    int
	blocked []bool
}

// Ground returns the map with each gate open for which open says so.
func (l *Level) Ground(open func(Prop) bool) *Ground {
	w, h := l.Size()
	g := &Ground{w, h, make([]bool, w*h)}
	for i := range g.blocked {
		g.blocked[i] = l.Solid(i%w, i/w)
	}
	for _, p := range l.Props {
		if x, y := p.At.Tile(); p.Gate() && !open(p) {
			g.blocked[y*w+x] = true
		}
	}
	return g
}

// Blocked reports whether a tile is in the way.
func (g *Ground) Blocked(x, y int) bool {
	return x < 0 || y < 0 || x >= g.w || y >= g.h || g.blocked[y*g.w+x]
}

// Move returns where a round body ends up, sliding along walls and round corners.
// The radius must be under half a tile.
func (g *Ground) Move(at, by Vec, radius float64) Vec {
	steps := math.Ceil(by.Len() / (radius / 2))
	for range int(steps) {
		at = at.Add(by.Scale(1 / steps))
		tx, ty := at.Tile()
		for _, d := range around {
			x, y := tx+d[0], ty+d[1]
			if !g.Blocked(x, y) {
				continue
			}
			nearest := Vec{min(max(at.X, float64(x)), float64(x+1)), min(max(at.Y, float64(y)), float64(y+1))}
			if away := at.Sub(nearest); away.Len() < radius {
				at = nearest.Add(away.Unit().Scale(radius))
			}
		}
	}
	return at
}

// Clear reports whether nothing stands between two points.
func (g *Ground) Clear(from, to Vec) bool {
	steps := math.Ceil(from.Dist(to) * 4)
	for i := 1.0; i <= steps; i++ {
		if g.Blocked(from.Add(to.Sub(from).Scale(i / steps)).Tile()) {
			return false
		}
	}
	return true
}

// around lists a tile's neighbours, sides before corners.
var around = [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// Paths holds the way from every tile to one goal.
type Paths struct {
	ground *Ground
	goal   Vec
	steps  []int16 // 1 at the goal; 0 where there is no way
}

// PathsTo searches outwards from a goal, which may itself be a closed gate.
func (g *Ground) PathsTo(goal Vec) *Paths {
	p := &Paths{g, goal, make([]int16, len(g.blocked))}
	x, y := goal.Tile()
	if x < 0 || y < 0 || x >= g.w || y >= g.h {
		return p
	}
	p.steps[y*g.w+x] = 1
	for queue := []int{y*g.w + x}; len(queue) > 0; queue = queue[1:] {
		for _, d := range around[:4] {
			x, y := queue[0]%g.w+d[0], queue[0]/g.w+d[1]
			if i := y*g.w + x; !g.Blocked(x, y) && p.steps[i] == 0 {
				p.steps[i] = p.steps[queue[0]] + 1
				queue = append(queue, i)
			}
		}
	}
	return p
}

// Steps returns how many tiles the way from a point has, or -1 if there is none.
func (p *Paths) Steps(from Vec) int { return p.at(from.Tile()) }

func (p *Paths) at(x, y int) int {
	if g := p.ground; x >= 0 && y >= 0 && x < g.w && y < g.h {
		return int(p.steps[y*g.w+x]) - 1
	}
	return -1
}

// Next returns the direction to walk in from a point, or zero if there is no way.
func (p *Paths) Next(from Vec) Vec {
	x, y := from.Tile()
	best, target := p.at(x, y), p.goal
	if best < 0 {
		return Vec{}
	}
	for _, d := range around {
		corner := d[0] != 0 && d[1] != 0 && (p.ground.Blocked(x+d[0], y) || p.ground.Blocked(x, y+d[1]))
		if steps := p.at(x+d[0], y+d[1]); !corner && steps >= 0 && steps < best {
			best, target = steps, Centre(x+d[0], y+d[1])
		}
	}
	return target.Sub(from).Unit()
}
