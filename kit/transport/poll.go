package transport

import (
	"sync"
	"time"
)

// Poller is a [Conn] that can also be asked for a message without waiting.
type Poller interface {
	Conn
	// Poll is Receive without the wait: ok is false if no message has arrived.
	// It counts as receiving, so no two goroutines may do either at once.
	Poll(buf []byte) (msg []byte, ok bool, err error)
}

// Mailbox is a [Poller] that needs no goroutine to wait on it. Its Send never waits
// for the peer, and it notes when each message arrives. A connection made of
// datagrams can be one. A stream cannot, since its peer may stop reading.
type Mailbox interface {
	Poller
	// Collect is Poll, and also says how long ago the message arrived.
	Collect(buf []byte) (msg []byte, waited time.Duration, ok bool, err error)
}

// WithPoll returns conn as a [Poller]. Use only the result from then on.
//
// Go has no read that does not block, so unless conn can poll already, a
// goroutine reads a few messages ahead, as the operating system does for a
// non-blocking socket. Close stops it.
func WithPoll(conn Conn) Poller {
	if p, ok := conn.(Poller); ok {
		return p
	}
	const ahead = 64
	p := &readAhead{Conn: conn, ready: make(chan []byte, ahead), spare: make(chan []byte, ahead), closed: make(chan struct{})}
	for range ahead {
		p.spare <- nil
	}
	p.reading.Go(p.read)
	return p
}

// readAhead passes a fixed set of buffers round: spare, filled, ready, and spare again.
type readAhead struct {
	Conn
	ready, spare chan []byte
	err          error // why ready was closed
	closed       chan struct{}
	once         sync.Once
	reading      sync.WaitGroup
}

func (p *readAhead) read() {
	defer close(p.ready)
	for {
		select {
		case <-p.closed:
			p.err = ErrClosed
			return
		case buf := <-p.spare:
			if buf, p.err = p.Conn.Receive(buf); p.err != nil {
				return
			}
			p.ready <- buf
		}
	}
}

func (p *readAhead) Receive(buf []byte) ([]byte, error) {
	msg, open := <-p.ready
	return p.handOver(buf, msg, open)
}

func (p *readAhead) Poll(buf []byte) ([]byte, bool, error) {
	select {
	case msg, open := <-p.ready:
		msg, err := p.handOver(buf, msg, open)
		return msg, err == nil, err
	default:
		return nil, false, nil
	}
}

func (p *readAhead) handOver(buf, msg []byte, open bool) ([]byte, error) {
	select {
	case <-p.closed:
		return nil, ErrClosed
	default:
	}
	if !open {
		return nil, p.err
	}
	buf = append(buf[:0], msg...)
	p.spare <- msg
	return buf, nil
}

func (p *readAhead) Close() error {
	p.once.Do(func() { close(p.closed) })
	defer p.reading.Wait()
	return p.Conn.Close()
}
