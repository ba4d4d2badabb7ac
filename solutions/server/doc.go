// Package server runs a game as the one authority over its world.
//
// [Serve] owns the tick and the connections, and a [Game] owns the rules. Each
// client has a goroutine that reads its inputs and one that writes its
// snapshots, so the tick never waits for the network, and the game needs no lock.
// A client whose connection is a mailbox, which never waits for it, can do without both.
package server
