package connect

import (
	"net/netip"
	"slices"
	"sync"

	"github.com/tickbook/tickbook/kit/transport"
)

// outboxSize is how many packets can wait: a broadcast to thousands of clients.
const outboxSize = 8192

// An outbox is a socket whose SendTo only queues. A goroutine sends whatever has
// gathered, so a server's tick makes no system call, and a broadcast goes in batches.
// A packet that the socket then refuses is one more lost.
type outbox struct {
	transport.Socket
	sent chan struct{} // closed when the goroutine has ended

	mu      sync.Mutex
	changed sync.Cond
	waiting []transport.Datagram // beyond its length are spare buffers
	closed  bool
}

func newOutbox(socket transport.Socket) *outbox {
	o := &outbox{Socket: socket, sent: make(chan struct{})}
	o.changed.L = &o.mu
	go o.run()
	return o
}

// SendTo waits only if the outbox is full, as when this machine cannot keep up.
// Dropping the packet instead would starve the same clients, the last, every tick.
func (o *outbox) SendTo(packet []byte, to netip.AddrPort) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) == outboxSize && !o.closed {
		o.changed.Wait()
	}
	if o.closed {
		return transport.ErrClosed
	}
	n := len(o.waiting)
	o.waiting = slices.Grow(o.waiting, 1)[:n+1]
	o.waiting[n] = transport.Datagram{Packet: append(o.waiting[n].Packet[:0], packet...), To: to}
	o.changed.Broadcast()
	return nil
}

// Close sends what is waiting, which may be goodbyes, and then closes the socket.
func (o *outbox) Close() error {
	o.mu.Lock()
	o.closed = true
	o.changed.Broadcast()
	o.mu.Unlock()
	<-o.sent
	return o.Socket.Close()
}

func (o *outbox) run() {
	defer close(o.sent)
	for batch := o.swap(nil); len(batch) > 0; batch = o.swap(batch) {
		if batcher, ok := o.Socket.(transport.Batcher); ok {
			_ = batcher.SendBatch(batch)
			continue
		}
		for _, d := range batch {
			_ = o.Socket.SendTo(d.Packet, d.To)
		}
	}
}

// swap waits for packets and takes them all, leaving spent's memory in their place.
// It returns none once the outbox is closed and empty.
func (o *outbox) swap(spent []transport.Datagram) []transport.Datagram {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) == 0 && !o.closed {
		o.changed.Wait()
	}
	batch := o.waiting
	o.waiting = spent[:0]
	o.changed.Broadcast()
	return batch
}
