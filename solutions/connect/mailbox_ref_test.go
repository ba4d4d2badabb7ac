package connect_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickbook/tickbook/kit/netsim"
	"github.com/tickbook/tickbook/kit/transport"
	"github.com/tickbook/tickbook/solutions/connect"
	"github.com/tickbook/tickbook/solutions/pacing"
	"github.com/tickbook/tickbook/solutions/server"
)

func TestCollectSaysHowLongAMessageWaited(t *testing.T) {
	inSite(t, connect.Config{}, netsim.Link{}, func(t *testing.T, s *site) {
		near, far := s.pair(s.open(1))
		_ = near.Send([]byte("30ms"))
		time.Sleep(23 * ms)
		_ = near.Send([]byte("7ms"))
		time.Sleep(7 * ms)
		box := far.(transport.Mailbox)
		for _, want := range []string{"30ms", "7ms"} {
			if msg, waited, ok, err := box.Collect(nil); string(msg) != want || waited.String() != want || !ok || err != nil {
				t.Errorf("Collect gave %q after %v, %v, %v; want %s", msg, waited, ok, err, want)
			}
		}
		_ = near.Close()
		synctest.Wait()
		if _, _, ok, err := box.Collect(nil); ok || !errors.Is(err, connect.ErrGoodbye) {
			t.Errorf("after the goodbye, Collect gave %v, %v", ok, err)
		}
	})
}

func TestTheReferenceServerStartsNoGoroutineForAClient(t *testing.T) {
	inSite(t, connect.Config{}, netsim.Link{}, func(t *testing.T, s *site) {
		const clients = 20
		var conns []*connect.Conn
		for i := range clients {
			conns = append(conns, must(connect.Dial(t.Context(), s.open(1+i), home, connect.Config{})))
		}
		synctest.Wait()
		before := runtime.NumGoroutine()
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- server.Serve(ctx, echo{}, server.Config{Pace: pacing.Config{Period: 10 * ms}}, s) }()
		for _, conn := range conns {
			_ = conn.Send([]byte("ball"))
			requireMessage(t, conn, "ball")
		}
		if more := runtime.NumGoroutine() - before; more >= clients/2 {
			t.Errorf("serving %d clients took %d goroutines", clients, more)
		}
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
		for _, conn := range conns {
			<-conn.Done()
		}
	})
}

// jammed is a socket that takes batches. It sends none while its gate is shut, and
// keeps the messages that it was given.
type jammed struct {
	transport.Socket
	gate     chan struct{}
	batches  int
	messages []string
}

func (j *jammed) SendBatch(batch []transport.Datagram) error {
	if p := must(connect.Decode(batch[0].Packet)); p.Kind.Handshake() {
		return j.SendTo(batch[0].Packet, batch[0].To)
	}
	<-j.gate
	j.batches++
	for _, d := range batch {
		if p := must(connect.Decode(d.Packet)); p.Kind == connect.Data {
			j.messages = append(j.messages, string(p.Message))
		}
	}
	return nil
}

func TestASlowSocketGetsEveryPacketInOrderAndInBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{t: t}
		socket := &jammed{Socket: s.open(0), gate: make(chan struct{})}
		s.Listener = connect.Listen(socket, connect.Config{})
		_, far := s.pair(s.open(1))
		synctest.Wait()

		const total, room = 20000, 8192
		var want []string
		var sent atomic.Int64
		go func() {
			for i := range total {
				want = append(want, strconv.Itoa(i))
				_ = far.Send([]byte(want[i]))
				sent.Add(1)
			}
		}()
		synctest.Wait()
		// One batch is in the socket's hands, and a full outbox waits behind it.
		if n := sent.Load(); n <= room || n > 2*room {
			t.Errorf("Send took %d messages while the socket took none", n)
		}
		close(socket.gate)
		synctest.Wait()
		_, _ = far.Close(), s.Close()
		if !slices.Equal(socket.messages, want) || len(want) != total {
			t.Errorf("the socket got %d of %d messages, or got them out of order", len(socket.messages), total)
		}
		if socket.batches > total/2 {
			t.Errorf("they came in %d batches", socket.batches)
		}
	})
}
