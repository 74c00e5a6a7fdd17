package main

import (
	"crypto/rand"

	"cardroom/client"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

type houseCommand struct {
	Style string `arg:"" help:"One of ${house_styles}."`
}

func (c *houseCommand) Run() error {
	if _, err := house.Names([]string{c.Style}); err != nil {
		return err
	}
	secret := rand.Text()
	return client.Run(func(o *observation.Observation) holdem.Action {
		return house.Choose(c.Style, o, cards.Derive(secret, o.Hand))
	})
}
