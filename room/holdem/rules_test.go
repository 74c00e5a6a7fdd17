package holdem_test

import "testing"

func playAll(t *testing.T, hands map[string]string) {
	for name, text := range hands {
		t.Run(name, func(t *testing.T) { play(t, text) })
	}
}

func TestTurns(t *testing.T) {
	playAll(t, map[string]string{
		"a walk shows no cards": `
			deal 300:AsAd 300:KsKd 300:QsQd
			c fold; a fold
			returned b 5; shown; stacks 295 305 300`,
		"heads-up the button is first before the flop and last after it": `
			deal 300:AsAd 300:KsKd
			b may call 5 raise 20-300; b call; a may check raise 20-300; a check
			a may check raise 10-290; a check; b raise 15; a fold
			returned b 15; stacks 290 310`,
		"heads-up with equal blinds the button is still first": `
			deal 300:AsAd 300:KsKd; blinds 10 10
			b may check raise 20-300; b check; a check; a may check raise 10-290`,
		"a straddle acts last": `
			deal 300:AsAd 300:KsKd 300:QsQd 300:JsJd; blinds 5 10 20
			d call; a call; b call; c check; a may check raise 10-280`,
		"a fold is allowed when a check is free": `
			deal 300:AsAd 300:KsKd
			b call; a fold; stacks 290 310`,
		"every hand at a showdown is shown": `
			deal 300:AsAd 300:KsKd 300:QsQd
			c call; a fold; b check
			b check; c check; b check; c check; b raise 20; c call
			shown b c; stacks 295 335 270`,
		"the last player with chips is not asked when nothing is owed": `
			deal 300:KsKd 300:QsQd 7:AsAd
			c may call 7; c call; a fold
			returned b 3; stacks 295 293 19`,
	})
}

func TestRaises(t *testing.T) {
	playAll(t, map[string]string{
		"what is refused, and why": `
			deal 300:AsAd 300:KsKd 300:QsQd
			c cannot check action_not_legal; c cannot bet 30 action_not_legal
			c cannot raise 19 amount_out_of_range; c cannot raise 301 amount_out_of_range
			c cannot raise -20 amount_out_of_range; c cannot raise 9223372036854775807 amount_out_of_range
			c call; a call; b cannot call action_not_legal`,
		"the least raise is the largest full raise of the street": `
			deal 500:AsAd 500:KsKd 500:QsQd
			c raise 45; a may call 40 raise 80-500; a raise 120; b may call 110 raise 195-500
			b call; c call; a may check raise 10-380`,
		"the least raise is capped by the raiser's stack, not an opponent's": `
			deal 75:AsAd 500:KsKd
			b raise 50; a may call 40 raise 75-75`,
		"a deep stack must raise in full against a short one": `
			deal 60:AsAd 500:KsKd
			b call; a raise 50; b may call 40 raise 90-500`,
		"nobody raises when no opponent could put in more": `
			deal 80:AsAd 500:KsKd 60:QsQd
			c call; a raise 80; b may call 70; b cannot raise 200 action_not_legal`,
		"a short all-in does not reopen the betting": `
			deal 70:AsAd 500:KsKd 500:QsQd
			c raise 50; a raise 70; b may call 60 raise 110-500; b call; c may call 20`,
		"short all-ins that add up to a full raise reopen it": `
			deal 70:AsAd 90:KsKd 500:QsQd 500:JsJd
			c raise 50; d call; a raise 70; b raise 90; c may call 40 raise 130-500`,
		"they add up for each player from that player's last action": `
			deal 500:AsAd 90:KsKd 500:QsQd 70:JsJd
			c raise 50; d raise 70; a call; b raise 90
			c may call 40 raise 130-500; c call; a may call 20`,
		"a short opening bet does not let a checker raise": `
			deal 500:AsAd 14:KsKd 500:QsQd
			c call; a call; b check
			a check; b raise 4; c may call 4 raise 14-490; c call; a may call 4`,
	})
}

func TestBlindsAndAntes(t *testing.T) {
	playAll(t, map[string]string{
		"a short big blind still costs the full blind": `
			deal 300:KsKd 4:AsAd 300:QsQd
			c may call 10 raise 20-300; c call; a call
			a raise 10; c fold; stacks 302 12 290`,
		"a lone player with chips owes only the real bet": `
			deal 8:AsAd 300:KsKd
			b may call 3; b call; stacks 16 292`,
		"blinds that leave no decision end the hand": `
			deal 3:AsAd 300:KsKd
			returned b 2; shown a b; stacks 6 297`,
		"antes are dead and come before the blinds": `
			deal 300:KsKd 9:AsAd 300:QsQd; antes 3 3 3
			c may call 10 raise 20-297; c fold; a may call 1; a call; stacks 291 21 297`,
		"a big-blind ante comes after the blind": `
			deal 300:KsKd 14:AsAd 300:QsQd; antes 0 10 0; pooled
			c fold; a may call 5; a call; stacks 290 24 300`,
		"a short ante wins only that much from each": `
			deal 300:KsKd 300:QsQd 2:AsAd; antes 6 6 6
			a fold; stacks 289 307 6`,
		"pooled antes all go to the main pot": `
			deal 300:KsKd 300:QsQd 2:AsAd; antes 6 6 6; pooled
			a fold; stacks 289 299 14`,
	})
}

func TestPots(t *testing.T) {
	playAll(t, map[string]string{
		"each all-in cuts a pot": `
			deal 30:AsAd 80:KsKd 400:JsJd 200:QsQd
			c raise 400; d call; a call; b call
			returned c 200; stacks 120 150 200 240`,
		"a folded player's chips stay in the pots that they reached": `
			deal 30:AsAd 400:KsKd 400:QsQd
			c raise 60; a call; b call
			b raise 50; c fold; stacks 90 400 340`,
		"odd chips go one each from the button's left": `
			deal 300:2s3s 300:2h3h 300:2d3d 300:2c3c; board AsKdQhJcTs
			c raise 20; d call; a call; b call
			a raise 10; b call; c call; d fold
			a check; b check; c check; a check; b check; c check
			stacks 307 307 306 280`,
		"each pot is split on its own": `
			deal 11:QsQd 22:JsJd 99:AsKd 99:AhKc 3:TsTd; board AdKh7c4s2d
			c raise 99; d call; e call; a call; b call
			stacks 0 0 118 116 0`,
		"a folded player's level cuts no pot": `
			deal 300:QsQd 300:JsJd 40:AsKd 40:AhKc; board AdKh7c4s2d; antes 1 1 1 1; blinds 5 11
			c raise 39; d call; a fold; b fold; stacks 294 288 49 49`,
		"the wheel loses to a six-high straight": `
			deal 50:Ah9d 50:6hKd; board 2c3d4s5hJc
			b raise 50; a call; stacks 0 100`,
		"a mucked hand loses unseen": `
			deal 50:AsAd 50:KsKd; mucks a
			b raise 50; a call; shown b; stacks 0 100`,
	})
}
