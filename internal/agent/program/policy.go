package program

// Policy says how much a program may go wrong, and what happens then.
type Policy struct {
	// MaxRejections is how many rejections lose a turn.
	MaxRejections int
	// MaxLostTurns is how many turns in a row may be lost before the program is given up on.
	MaxLostTurns int

	// Forfeit keeps the game going whatever the program does. A lost turn is given
	// up at once, a program that fails is started again, and one that is given up
	// on forfeits its remaining turns. Without Forfeit, a lost turn is left to the
	// server's clock, the first fault ends play, and the limits below do not apply.
	Forfeit bool
	// MaxFalseStarts is how many processes in a row may end without having answered.
	MaxFalseStarts int
	// AnswersPerHang is how many answers earn a restart after each hang but the first.
	AnswersPerHang int
	// MaxHungRooms is how many Rooms in a row may be forfeited to hangs before all later ones are.
	MaxHungRooms int64
}

// PlayPolicy is for `cardroom play` and `cardroom session run`, where a person
// would rather be told of a fault than have the game go on without the program.
var PlayPolicy = Policy{MaxRejections: 20, MaxLostTurns: 3}

// MatchPolicy is for a match, which a faulty entrant must neither stop nor slow down.
var MatchPolicy = Policy{
	MaxRejections:  3,
	MaxLostTurns:   10,
	Forfeit:        true,
	MaxFalseStarts: 3,
	AnswersPerHang: 50,
	MaxHungRooms:   4,
}
