package server

import (
	"context"

	"github.com/tickbook/tickbook/kit/transport"
)

// Serve runs game for the clients that connect to listeners, until ctx is done.
// It takes its settings from [Config.Complete], and its connections from a [Lobby].
//
// Ticks come from a [pacing.Pacer], whether or not there are clients. Each does
// three things, and never waits for a connection:
//
//  1. It tells the game what has happened since the last tick, with Input, Leave
//     and Join. A connection that would be one more than MaxClients is refused,
//     and the game never hears of it.
//  2. It calls Step.
//  3. It calls AppendSnapshot once for each client, in the order of their IDs.
//
// A client's messages are received as they arrive, even during Step, and reach
// Input in order, once each. When MaxInputs of them are waiting for a tick, the
// server stops receiving from that client until there is room. (It may hold one
// more that it has received already, for a later tick.)
//
// A snapshot is sent at once, exactly as the game wrote it, unless it is empty.
// While a client's Send is blocked, one snapshot waits behind it: the newest.
//
// A client leaves in the first tick after its Send or Receive has failed, once
// the messages that were waiting for that tick have reached Input. It also leaves
// when AppendSnapshot drops it, and when a Send has been blocked for Timeout (the
// server may take two more snapshots to notice). Its connection is then closed,
// its goroutines end, and its place is free.
//
// A connection that is a [transport.Mailbox] never waits for its client, so the
// tick may call its Collect and Send itself. That is a saving, and not a duty.
//
// Serve returns nil when ctx is done, or else the error from Complete or
// [Lobby.Drain]. By then every client has left, the listeners and connections
// are closed, and every goroutine that it started has ended.
func Serve(ctx context.Context, game Game, config Config, listeners ...transport.Listener) error {
	panic("not written yet: Serve in labs/server/server.go")
}
