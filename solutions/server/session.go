package server

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickbook/tickbook/kit/clock"
	"github.com/tickbook/tickbook/kit/transport"
	"github.com/tickbook/tickbook/solutions/queue"
)

type input struct {
	msg     []byte
	arrived time.Duration
}

// session is one client: what its reader, its writer and the tick share.
type session struct {
	id     ClientID
	conn   transport.Conn
	failed atomic.Bool
	// mailbox is conn, if it is one. The client then has no reader and no writer.
	mailbox transport.Mailbox

	// A fixed number of buffers go round: from spare to the reader, through inbox to
	// the tick, and back. A client that has filled them all must wait for a tick.
	inbox *queue.Queue[input]
	spare chan []byte

	mu      sync.Mutex    // never held during a Send
	waiting []byte        // the next snapshot to send, or empty
	since   time.Duration // when waiting stopped being empty
	wake    chan struct{} // signalled each time that it does
}

func newSession(id ClientID, conn transport.Conn, maxInputs int) *session {
	c := &session{
		id:    id,
		conn:  conn,
		inbox: queue.New[input](maxInputs, queue.DropNewest),
		spare: make(chan []byte, maxInputs),
		wake:  make(chan struct{}, 1),
	}
	c.mailbox, _ = conn.(transport.Mailbox)
	for range maxInputs {
		c.spare <- nil
	}
	return c
}

// read is the only goroutine that receives from the client.
func (c *session) read(clk clock.Clock) {
	for buf := range c.spare {
		msg, err := c.conn.Receive(buf)
		if err != nil {
			c.failed.Store(true)
			return
		}
		c.inbox.Push(input{msg, clk.Now()})
	}
}

// post leaves a copy of snapshot for the writer, in place of any that it has not
// taken. It returns how long the writer has left one waiting.
func (c *session) post(snapshot []byte, now time.Duration) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) == 0 {
		c.since = now
		c.wake <- struct{}{} // there is room: the writer took the last signal to empty waiting
	}
	c.waiting = append(c.waiting[:0], snapshot...)
	return now - c.since
}

// write is the only goroutine that sends to the client.
func (c *session) write() {
	var sending []byte
	for range c.wake {
		c.mu.Lock()
		sending, c.waiting = c.waiting, sending[:0]
		c.mu.Unlock()
		if err := c.conn.Send(sending); err != nil {
			c.failed.Store(true)
			return
		}
	}
}

// close ends the reader and the writer, wherever they are waiting. Only the tick
// sends on the two channels, so only the tick may call it.
func (c *session) close() {
	_ = c.conn.Close()
	close(c.spare)
	close(c.wake)
}
