package level

// The flags. A lamp's is its map's id.
const (
	FlagStreetsLever uint32 = iota + 10
	FlagStreetsShortcut
	FlagGraveyardLever
	FlagBelfryShortcut
	// FlagGift has character scope, so each player gets the gift once, in whichever world.
	FlagGift uint32 = 1000
)

// The items, by name.
const (
	Whetstone = "Whetstone"
	Flask     = "Tin flask"
	Coat      = "Waxed coat"
	Oil       = "Grave oil"
	Locket    = "Sexton's locket"
	Charm     = "Ember charm" // the gift
)

var names = map[uint32]string{
	Refuge: "The Watch House", Streets: "Tallow Row", Graveyard: "Sexton's Acre", Belfry: "The Belfry",
}

var north, east, south, west = Vec{0, -1}, Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}

// refuge is a hall with a garden. Nothing hunts here.
func refuge() *Level {
	d := newDraft(Refuge, names[Refuge], "refuge", 26, 19, 12, 7)
	d.room('.', 5, 3, 19, 13, 2)
	d.fill('=', 11, 4, 13, 8)
	d.fill('=', 7, 8, 24, 10)
	d.room(',', 7, 14, 17, 17, 1)
	d.fill('~', 11, 16, 13, 17)
	d.fill('=', 2, 7, 4, 11)
	d.put('o', 8, 6, 16, 6, 8, 12, 16, 12)
	d.put('*', 10, 3, 14, 3, 19, 7, 19, 11)
	d.put('t', 8, 16, 16, 16)
	d.put('c', 2, 7, 3, 7, 2, 11)
	d.prop(9, 8, Prop{ID: "keeper", Kind: "npc", Label: "The Wick Keeper", Flag: FlagGift})
	d.exit(24, 9, Streets, west)
	return d.done()
}

// streets runs east from a gatehouse, north over a canal and back west through a
// market. An alley from there is the shortcut to the gatehouse.
func streets() *Level {
	d := newDraft(Streets, names[Streets], "streets", 48, 36, 4, 27)
	d.fill('.', 2, 26, 9, 32) // gatehouse
	d.fill('.', 1, 28, 1, 30)
	d.put('.', 10, 29)
	d.put('*', 9, 27, 9, 31)
	d.put('c', 2, 32, 3, 32)
	d.fill('.', 11, 27, 33, 31) // the row
	d.fill('.', 20, 32, 21, 32)
	d.fill('=', 18, 33, 25, 34) // chandler's cellar
	d.fill(',', 22, 24, 27, 26)
	d.put('t', 23, 24, 26, 24)
	d.put('c', 19, 27, 20, 27, 28, 31, 29, 31, 29, 30, 18, 33)
	d.room('.', 33, 23, 45, 34, 2) // well square
	d.fill('~', 38, 28, 40, 29)
	d.put('*', 35, 25, 43, 32, 25, 31)
	d.fill('~', 12, 19, 46, 21) // canal
	d.fill('=', 38, 18, 40, 22)
	d.fill('.', 30, 14, 45, 17) // wharf
	d.put('c', 44, 14, 45, 14, 35, 17, 34, 17, 34, 16)
	d.fill('=', 40, 6, 45, 11) // warehouse
	d.fill('=', 41, 12, 42, 13)
	d.put('c', 40, 6, 41, 6, 43, 9, 45, 11)
	d.room('.', 12, 5, 31, 17, 2) // market
	d.fill('.', 29, 14, 31, 17)
	d.put('o', 17, 8, 26, 8, 17, 14, 26, 14)
	d.put('c', 21, 11, 22, 11, 13, 8, 30, 9)
	d.put('*', 19, 5, 24, 5, 37, 14, 6, 12)
	d.fill('.', 20, 1, 23, 4)
	d.fill('.', 6, 12, 12, 14) // alley
	d.fill('.', 6, 15, 8, 24)
	d.put('.', 7, 25)
	d.put('c', 8, 18, 6, 21)

	d.prop(7, 28, Prop{ID: "lever", Kind: "lever", Flag: FlagStreetsLever})
	d.prop(10, 29, Prop{ID: "door", Kind: "door", Flag: FlagStreetsLever})
	d.prop(7, 25, Prop{ID: "shortcut", Kind: "shortcut", Flag: FlagStreetsShortcut, Side: north})
	d.item(24, 34, 1, Flask)
	d.item(44, 7, 2, Whetstone)
	d.exit(1, 29, Refuge, east)
	d.exit(21, 1, Graveyard, south)
	d.spawn("husk", 16, 29, 25, 26, 27, 28, 42, 26, 36, 32, 32, 15, 19, 10, 7, 17)
	d.spawn("hound", 43, 30, 42, 8, 24, 13)
	d.spawn("wisp", 42, 16)
	d.spawn("brute", 22, 7)
	return d.done()
}

// graveyard is open ground round a mere. The gate in the north opens from the crypt in the east.
func graveyard() *Level {
	d := newDraft(Graveyard, names[Graveyard], "graveyard", 48, 36, 21, 30)
	d.room(',', 18, 28, 29, 34, 1) // lych-gate
	d.room(',', 2, 8, 35, 26, 3)
	d.room(',', 3, 25, 13, 33, 2) // paupers' corner
	d.fill('.', 23, 22, 25, 34)
	d.fill('.', 11, 22, 36, 23) // the path round the mere
	d.fill('.', 11, 10, 12, 22)
	d.fill('.', 11, 10, 31, 11)
	d.fill('.', 30, 10, 31, 22)
	d.room('~', 16, 14, 26, 19, 2)
	for y := 12; y <= 21; y += 3 {
		d.put('g', 4, y, 6, y, 8, y, 34, y-1)
	}
	d.put('g', 15, 25, 17, 25, 19, 25, 28, 25, 30, 25, 6, 28, 9, 28, 7, 31, 11, 30, 16, 8, 18, 8, 28, 8)
	d.put('t', 14, 13, 28, 13, 14, 20, 28, 20, 6, 9, 3, 23, 28, 32, 19, 33, 12, 27, 32, 9)
	d.fill('.', 37, 16, 45, 27) // crypt
	d.fill('.', 40, 13, 42, 15)
	d.room('=', 37, 4, 45, 12, 1)
	d.put('o', 39, 18, 43, 18, 39, 21, 43, 21, 39, 25, 43, 25)
	d.put('*', 38, 5, 44, 5, 37, 16, 45, 27, 21, 8, 25, 8, 26, 28)
	d.put('.', 23, 7)
	d.fill('.', 22, 8, 24, 9)
	d.room('.', 19, 1, 27, 6, 1) // belfry steps

	d.prop(41, 5, Prop{ID: "lever", Kind: "lever", Flag: FlagGraveyardLever})
	d.prop(23, 7, Prop{ID: "door", Kind: "door", Flag: FlagGraveyardLever})
	d.item(5, 31, 3, Coat)
	d.item(44, 10, 4, Oil)
	d.exit(24, 34, Streets, north)
	d.exit(23, 1, Belfry, south)
	d.spawn("husk", 18, 22, 30, 21, 7, 17, 41, 23, 41, 17)
	d.spawn("hound", 8, 26, 9, 31, 20, 11, 26, 11)
	d.spawn("wisp", 32, 15, 13, 16, 44, 19)
	d.spawn("brute", 41, 8)
	return d.done()
}

// belfry climbs by a nave and a gallery to the bell floor. A stair beside it is
// the shortcut back to the lamp.
func belfry() *Level {
	d := newDraft(Belfry, names[Belfry], "belfry", 48, 36, 6, 29)
	d.room('.', 2, 27, 12, 34, 1) // porch
	d.fill('.', 13, 29, 15, 31)
	d.fill('.', 16, 25, 40, 34) // nave
	d.fill('=', 9, 29, 39, 31)
	for x := 19; x <= 37; x += 6 {
		d.put('o', x, 27, x, 33)
	}
	d.put('*', 40, 28, 40, 32, 16, 25, 16, 34, 3, 28)
	d.fill('=', 42, 30, 46, 34) // vestry
	d.fill('=', 41, 33, 41, 34)
	d.fill('=', 38, 22, 40, 24)
	d.fill('=', 36, 6, 45, 22) // gallery, round the well of the tower
	d.fill(' ', 39, 10, 42, 18)
	d.put('c', 45, 22, 44, 22, 36, 6, 36, 14)
	d.put('*', 45, 6)
	d.fill('.', 33, 20, 35, 22)
	d.fill('.', 8, 21, 34, 23) // landing
	d.put('*', 18, 21, 24, 21)
	d.fill('.', 8, 24, 10, 25)
	d.put('.', 9, 26)
	d.fill('=', 20, 18, 22, 20)
	d.room('.', 10, 1, 32, 17, 5) // bell floor
	d.room('=', 16, 5, 26, 13, 3)
	d.put('o', 14, 6, 28, 6, 14, 12, 28, 12)
	d.put('*', 17, 1, 25, 1, 10, 9, 32, 9)

	d.prop(9, 26, Prop{ID: "shortcut", Kind: "shortcut", Flag: FlagBelfryShortcut, Side: north})
	d.item(45, 31, 5, Locket)
	d.item(43, 7, 6, Flask)
	d.exit(7, 34, Graveyard, north)
	d.spawn("husk", 21, 28, 23, 32, 37, 18)
	d.spawn("hound", 30, 26, 44, 13)
	d.spawn("wisp", 38, 33, 40, 8)
	d.spawn("brute", 35, 30)
	d.level.Spawns = append(d.level.Spawns, Spawn{BossID, "boss", Centre(21, 7)})
	return d.done()
}
