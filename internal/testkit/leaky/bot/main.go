// Command bot is a [leaky.Player] as a program on stdin and stdout. Its arguments, if it has any, are a fault and a street.
package main

import (
	"encoding/json"
	"log"
	"os"

	"cardroom/internal/testkit/leaky"
	"cardroom/observation"
)

func main() {
	var player leaky.Player
	if len(os.Args) == 3 {
		player = leaky.Player{Fault: os.Args[1], Street: os.Args[2]}
	}
	in := json.NewDecoder(os.Stdin)
	out := json.NewEncoder(os.Stdout)
	for in.More() {
		var o observation.Observation
		err := in.Decode(&o)
		if err == nil && len(o.Legal) > 0 {
			err = out.Encode(player.Choose(&o))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
