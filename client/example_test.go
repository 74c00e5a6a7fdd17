package client_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"cardroom/client"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// A whole agent, which calls everything, playing 20 hands against the house.
func Example() {
	ctx := context.Background()
	c := client.New(os.Getenv("CARDROOM_SERVER"), os.Getenv("CARDROOM_TOKEN"))

	config := observation.DefaultConfig()
	config.House = []string{"solid"}
	config.Hands = 20
	room, err := c.CreateRoom(ctx, observation.Settings{Config: config})
	if err != nil {
		log.Fatal(err)
	}

	err = c.Play(ctx, room.Code, "ada", func(o *observation.Observation) holdem.Action {
		if _, free := o.Choice(holdem.Check); free {
			return holdem.Action{Type: holdem.Check}
		}
		return holdem.Action{Type: holdem.Call}
	})
	if err != nil {
		log.Fatal(err)
	}

	room, err = c.Room(ctx, room.Code)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(room.Status, "after", room.Hand, "hands")
}
