package matchapi

// Opening, finishing and scoring a Room costs about as much as six hands of play. So in a match
// of manyRooms or more, a process that has enoughTables gets no more at the price of Rooms under cheapRoomHands.
const (
	manyRooms      = 1000
	enoughTables   = 20
	cheapRoomHands = 25
)

// ShortenRooms cuts each life of a settled declaration into Rooms that one process can play at once, at up
// to the given number of tables. Among two or three seats, the length of a Room changes no deal and no result.
func (d *Declaration) ShortenRooms(tables int) {
	life := min(d.ProcessHands, d.Deals())
	for hands := life; hands >= 1; hands-- {
		if d.ProcessHands%hands != 0 {
			continue
		}
		// More Rooms than tables have to take turns, so they are worth it only if fewer would leave half the tables empty.
		fits := divideUp(life, hands) <= int64(tables)
		halfEmpty := 2*divideUp(life, d.RoomHands) <= int64(tables)
		rooms := divideUp(d.Deals(), hands) * d.Rotations()
		tooDear := rooms >= manyRooms && hands < cheapRoomHands && divideUp(life, d.RoomHands) >= enoughTables
		if tables == 1 || !fits && !halfEmpty || tooDear || rooms > maxRooms {
			return
		}
		d.RoomHands = hands
	}
}
