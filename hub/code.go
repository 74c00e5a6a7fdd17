package hub

import "cardroom/internal/contract/wire"

// ReadCode is [wire.ParseRoomCode].
func ReadCode(typed string) (code string, ok bool) { return wire.ParseRoomCode(typed) }
