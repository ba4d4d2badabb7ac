//go:build !linux || !(amd64 || arm64)

package udp

import "github.com/tickbook/tickbook/kit/transport"

// forServer has nothing to add here: see server_linux.go.
func forServer(s *socket) transport.Socket { return s }
