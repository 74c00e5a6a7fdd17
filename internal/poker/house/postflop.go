package house

func (s *spot) solidPostflop(h holding) []Option {
	// Each opponent is one more hand to beat, and each bet shows a better one.
	ahead := power(h.beats, s.opponents+min(s.pressure, 4))
	if s.legal.Call == 0 {
		return s.betOrCheck(h, ahead)
	}
	raise := s.shoveIfCommitted(s.raiseBy(0.75))
	equity := ahead + float64((1-ahead)*s.drawChance(h))
	switch {
	case ahead >= 0.8 && h.toCome == 0:
		return s.always(raise)
	case ahead >= 0.8:
		return s.sometimes(0.75, raise, s.checkOrCall())
	case equity < s.price():
		return s.always(s.legal.Passive())
	case h.outs >= 8 && s.opponents == 1 && s.raises == 1:
		return s.sometimes(0.2, raise, s.checkOrCall())
	}
	return s.always(s.checkOrCall())
}

// betOrCheck bets strong hands, draws and a few bluffs, all for the same size.
func (s *spot) betOrCheck(h holding, ahead float64) []Option {
	var betChance float64
	switch {
	case ahead >= 0.68 && (h.toCome == 0 || s.actingAfter == 0):
		betChance = 1
	case ahead >= 0.68:
		betChance = 0.85
	case h.outs >= 8:
		betChance = 0.6 / float64(s.opponents)
	case ahead >= 0.55:
		betChance = 0.35
	case h.beats >= 0.42 || s.opponents > 2: // good enough to show down, or too many to bluff
	case s.initiative && h.toCome == 2:
		betChance = 0.5 / float64(s.opponents)
	case s.initiative || s.actingAfter == 0:
		betChance = 0.2 / float64(s.opponents)
	}
	return s.sometimes(betChance, s.shoveIfCommitted(s.raiseBy(0.7)), s.checkOrCall())
}

// drawChance is how often a draw comes in for the price of this call, with a
// little on top for what it wins afterwards.
func (s *spot) drawChance(h holding) float64 {
	if s.toMatch() >= s.depth {
		return float64(h.outs*h.toCome) * 0.02
	}
	return float64(h.outs) * 0.028
}

func power(x float64, n int) float64 {
	product := 1.0
	for range n {
		product = float64(product * x) // The conversion forbids a fused multiply-add, so every processor rounds alike.
	}
	return product
}
