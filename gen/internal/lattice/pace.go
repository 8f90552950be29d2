package lattice

// A pace says how much of a batch a cycleCounter has in hand at once. More shares
// the making of lanes and streams better, and takes more memory. It changes the time, never a count.
type pace struct {
	keepsLanes  [2]bool // by colour: the lanes of all the even rows stay laid out
	abreast     int     // how many choices of a pass may have the same odd rows
	fewestPairs int     // how many products wait for each other
}

// The bytes that each thing takes.
const (
	laneBytes     = 10 // for counting or the prefix join, with its padding
	treeLaneBytes = 12
	listedBytes   = 16 // a placement in a list
	cellBytes     = 4
	sheetsAbreast = 5
)

// room returns about how many bytes a worker may spend on lanes and sheets.
func (r rules) room(n int) float64 {
	switch {
	case r.fixedRoom > 0:
		return r.fixedRoom
	case n <= lastSmall:
		return 120e6 / float64(r.workers)
	case n <= 28:
		return 500e6
	}
	return 3e9
}

// guidingColumns returns the parity of the columns whose sets guide a colour. Of those
// sets, some are never needed. A large tree gains most by a shorter stream. A small one, and
// the other joins, gain as much by fewer lanes, which also take less memory.
func (r rules) guidingColumns(m method) int {
	if m.kind == byHits && m.colour.sliced.n > lastSmall {
		return m.colour.streamed.colParity
	}
	return m.colour.sliced.colParity
}

// part returns what share of the board's queens a colour has. That share of the choices on a cycle are representatives.
func (c *class) part(colour int) float64 { return float64(c.size(colour)) / float64(c.n) }

// lanes estimates the placements of a colour on all the even rows of a region, with its columns.
func (r region) lanes(colour int) float64 {
	c := r.class
	sets := len(c.bracelets[r.evens].sets) * c.countSets(r.columns[c.colours[colour].sliced.colParity])
	const onAverage = 0.7 // over a bracelet of rows, since the estimate of one list errs on the long side
	return onAverage * float64(sets) * c.placements(colour, even) / float64(len(c.sets[even]))
}

// choices returns how many choices of columns a region has.
func (r region) choices() float64 {
	return float64(r.class.countSets(r.columns[even]) * r.class.countSets(r.columns[odd]))
}

// keptBytes estimates the lanes of a colour that is counted, or joined by prefix.
func (r region) keptBytes(colour int) float64 {
	return r.lanes(colour) * laneBytes * (1 + r.class.part(colour)) / 2
}

// treeBytes estimates the four trees of the crowded colour, with their counters and the list of the largest.
func (r region) treeBytes() float64 {
	part := r.class.part(crowded)
	counters := float64(len(r.class.bracelets[r.evens].sets)) * r.choices() * part
	lanes, largest := r.lanes(crowded)*(1+part)*(1+part), r.lanes(crowded)
	if r.class.n <= lastSmall { // the lanes guide
		lanes, largest = lanes/2, largest/2
	}
	return lanes*treeLaneBytes + largest*listedBytes + counters
}

// sheetBytes estimates the sheets that are alive for each choice abreast. The two
// colours' sheets together have a cell for each choice of columns.
func (r region) sheetBytes() float64 { return r.choices() * cellBytes * sheetsAbreast / 2 }

// slices returns into how many the columns of a batch are cut. A tree serves all the
// cycles of a square at once, so only fewer columns make it and its sheets smaller.
func (r rules) slices(b batch) int {
	c, whole := b.class, b.region()
	if r.join(c, crowded) != byHits {
		return 1
	}
	evens := len(c.bracelets[whole.evens].sets)
	bytes := whole.treeBytes() + float64(evens)*whole.sheetBytes()
	perSet := bytes / float64(c.countSets(b.columns))
	mostSets := min(r.room(c.n)/perSet, float64(r.mostColumns/evens-stripWidth))
	if mostSets >= float64(c.countSets(b.columns)) {
		return 1
	}
	return piecesOf(b.columns.len(), max(int(mostSets)/c.n, 1)) // a bracelet has at most n sets
}

// pace returns the pace for a region.
func (r rules) pace(lanes region) pace {
	c := lanes.class
	p := pace{keepsLanes: [2]bool{true, true}, abreast: c.n, fewestPairs: stripWidth}
	if r.join(c, crowded) == byHits {
		return p
	}
	room := r.room(c.n)
	for colour := range c.colours {
		p.keepsLanes[colour] = lanes.keptBytes(colour) < room/3
		if p.keepsLanes[colour] {
			room -= lanes.keptBytes(colour)
		}
	}
	if cacheRoom(c) > 0 { // streams cost nothing, and fewer sheets stay in the processor's cache
		p.abreast = r.cachedAbreast
	}
	p.abreast = max(min(p.abreast, int(room/lanes.sheetBytes())), 1)
	if cacheRoom(c) == 0 {
		p.fewestPairs = min(p.abreast, stripWidth)
	}
	return p
}

// cycleBytes estimates the lanes and the sheets of a worker that counts a batch.
func (r rules) cycleBytes(b batch) (bytes float64) {
	slices := r.slices(b)
	lanes := b.region().slice(slices-1, slices)
	p := r.pace(lanes)
	for colour, kept := range p.keepsLanes {
		switch {
		case r.join(b.class, colour) == byHits:
			bytes += lanes.treeBytes()
		case kept:
			bytes += lanes.keptBytes(colour)
		default:
			bytes += lanes.keptBytes(colour) / float64(len(b.class.bracelets[lanes.evens].sets))
		}
	}
	const (
		termsAndMatrices = 2 * cellBytes // for each choice of columns
		tilesAndAgenda   = 3e6           // with the buffers that were outgrown
	)
	bytes += tilesAndAgenda
	waiting := float64(p.fewestPairs) / sheetsAbreast
	return bytes + lanes.sheetBytes()*(float64(p.abreast)+waiting) + termsAndMatrices*lanes.choices()
}
