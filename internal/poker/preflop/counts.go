package preflop

// Counts adds up one player's decisions. The zero value has none.
type Counts struct {
	grids [situations]*grid // nil for a situation that has not come up
}

type grid [holdings][moves]int64

// Add counts those of a hand's decisions that were made in the given seat.
func (c *Counts) Add(decisions []Decision, seat int) {
	for _, d := range decisions {
		if int(d.seat) != seat {
			continue
		}
		if c.grids[d.situation] == nil {
			c.grids[d.situation] = new(grid)
		}
		c.grids[d.situation][d.holding][d.move]++
	}
}

// Grid is what a player did with each starting hand in one situation.
type Grid struct {
	Position string `json:"position" enum:"early,middle,cutoff,button,small_blind,big_blind" doc:"Heads-up, the button is the small blind."`
	Facing   string `json:"facing" enum:"unopened,limp,raise,reraise" doc:"What others had done: only folded, called, raised once, or more."`
	Hands    int64  `json:"hands" doc:"In which it decided there."`
	Cells    []Cell `json:"cells" doc:"All 169, row by row from AA, with the suited hands above the diagonal."`
}

// Cell counts the hands in which a player made each move with one starting hand.
type Cell struct {
	Holding string `json:"holding" doc:"Such as AA, AKs or 72o."`
	Fold    int64  `json:"fold"`
	Call    int64  `json:"call" doc:"Or check, where there is nothing to call."`
	Raise   int64  `json:"raise"`
}

// SchemaName is what the OpenAPI file calls a Grid.
func (Grid) SchemaName() string { return "StartingHandGrid" }

// SchemaName is what the OpenAPI file calls a Cell.
func (Cell) SchemaName() string { return "StartingHandCell" }

// Grids has one for each situation that has come up, in the order in which the positions act.
func (c *Counts) Grids() []Grid {
	grids := []Grid{}
	for i, counted := range c.grids {
		if counted == nil {
			continue
		}
		g := Grid{Position: situation(i).position().String(), Facing: situation(i).facing()}
		for holding, n := range counted {
			g.Cells = append(g.Cells, Cell{Holding: Holding(holding).String(), Fold: n[fold], Call: n[call], Raise: n[raise]})
			g.Hands += n[fold] + n[call] + n[raise]
		}
		grids = append(grids, g)
	}
	return grids
}
