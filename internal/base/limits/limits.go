// Package limits states every bound that an operator can change, with its flag
// and its default. It enforces none of them.
package limits

import (
	"fmt"
	"reflect"
	"time"
)

// Limits are the bounds of one node.
type Limits struct {
	MessageBytes       int           `name:"max-message-bytes" default:"16384" help:"Largest socket message or action body."`
	FrameBytes         int           `name:"max-frame-bytes" default:"262144" help:"Largest frame of messages that a client sends on a shared socket."`
	BodyBytes          int           `name:"max-body-bytes" default:"65536" help:"Largest other request body."`
	Nesting            int           `name:"max-nesting" default:"32" help:"Deepest nesting of JSON."`
	Connections        int           `name:"max-connections" default:"8000" help:"HTTP connections, idle ones included, on each node."`
	AddressConnections int           `name:"max-address-connections" default:"4000" help:"HTTP connections from one address, on each node."`
	Sockets            int           `name:"max-sockets" default:"100000" help:"Sockets on each node; spectators may have half."`
	AddressSockets     int           `name:"max-address-sockets" default:"10000" help:"Sockets from one address, on each node."`
	OwnerSockets       int           `name:"max-owner-sockets" default:"10000" help:"Sockets of one Owner on each node, and also the seats on their shared sockets there."`
	SocketSeats        int           `name:"max-socket-seats" default:"4096" help:"Seats on one shared socket."`
	Rooms              int           `name:"max-rooms" default:"20000" help:"Unfinished Rooms of one Owner."`
	Agents             int           `name:"max-agents" default:"10000" help:"Agents of one Owner."`
	Sessions           int           `name:"max-sessions" default:"1000" help:"Open Sessions of one Owner."`
	Storage            Size          `name:"max-storage" default:"10GiB" placeholder:"SIZE" help:"What one Owner may store (default: 10GiB). The local Owner of a private Postgres has no quota."`
	Rejections         int           `name:"max-rejections" default:"20" help:"Rejected or repeated Attempts a second, by Agent and game; five seconds' worth may come at once."`
	UnknownCodes       int           `name:"max-unknown-codes" default:"30" help:"Look-ups of unknown Room and league codes a minute, by address."`
	SignInSteps        int           `name:"max-sign-in-steps" default:"120" help:"Steps of signing in or of consent a minute, by address."`
	Registrations      int           `name:"max-oauth-registrations" default:"20" help:"Registrations of OAuth clients a minute, by address."`
	Reports            int           `name:"max-reports" default:"4" help:"Reports derived at once, on each node; one Owner may have half."`
	Workers            int           `name:"max-workers" default:"2" help:"Calls other than play that work at the same moment, on each node; the others wait their turn."`
	BulkCalls          int           `name:"max-bulk-calls" default:"64" help:"Calls other than play under way, on each node; one Owner or address may have an eighth."`
	WaitingCalls       int           `name:"max-waiting-calls" default:"2048" help:"Calls waiting to get under way, on each node; one Owner or address may have an eighth."`
	PageSize           int           `name:"max-page-size" default:"1000" help:"Most items in a page of a list."`
	HeaderTimeout      time.Duration `name:"header-timeout" default:"10s" help:"Time for a request's headers to arrive, and again for its body."`
	WriteTimeout       time.Duration `name:"write-timeout" default:"10s" help:"How long a client may leave a write waiting before it is closed."`
	PingInterval       time.Duration `name:"ping-interval" default:"20s" help:"Time between pings on a socket; keep it under any proxy's idle limit."`
}

// Validate refuses a limit that would allow nothing.
func (l Limits) Validate() error {
	for field, value := range reflect.ValueOf(l).Fields() {
		if value.Int() <= 0 {
			return fmt.Errorf("--%s is %v; it must be above 0", field.Tag.Get("name"), value)
		}
	}
	return nil
}
