//go:build amd64 || arm64

package udp

import (
	"cmp"
	"net/netip"
	"os"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"github.com/tickbook/tickbook/kit/transport"
)

// A serverSocket makes its own system calls, which saves a busy server about a
// third of its processor time in two ways.
//
// It sends a batch with one sendmmsg. And it does not tell Go's scheduler of its
// calls, as package net does in case one blocks: these never do, and telling it
// wakes the runtime's monitor thread for every packet that finds the server idle.
// The waiting is still Go's, through [syscall.RawConn].
type serverSocket struct {
	*socket
	raw syscall.RawConn
	in  receiver
	out sender
}

func forServer(s *socket) transport.Socket {
	raw, _ := s.conn.SyscallConn() // it fails only for a nil conn
	server := &serverSocket{socket: s, raw: raw, in: receiver{zones: zones{}}}
	server.in.try, server.out.try = server.in.recvfrom, server.out.sendmmsg
	return server
}

// A receiver holds the arguments and results of a call, so that none is allocated.
type receiver struct {
	sync.Mutex
	try   func(fd uintptr) bool // recvfrom
	buf   []byte
	n     uintptr
	from  sockaddr
	errno syscall.Errno
	zones zones
}

func (s *serverSocket) ReceiveFrom(buf []byte) (int, netip.AddrPort, error) {
	in := &s.in
	in.Lock()
	defer in.Unlock()
	in.buf = buf
	err := s.raw.Read(in.try)
	in.buf = nil
	switch {
	case err != nil:
		return 0, netip.AddrPort{}, translate(err)
	case in.errno != 0:
		return 0, netip.AddrPort{}, translate(os.NewSyscallError("recvfrom", in.errno))
	}
	return int(in.n), in.from.get(in.zones), nil
}

// recvfrom returns false if there is nothing to receive yet.
func (r *receiver) recvfrom(fd uintptr) bool {
	size := uint32(unsafe.Sizeof(r.from))
	r.n, _, r.errno = syscall.RawSyscall6(syscall.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(unsafe.SliceData(r.buf))), uintptr(len(r.buf)),
		0, uintptr(unsafe.Pointer(&r.from)), uintptr(unsafe.Pointer(&size)))
	return r.errno != syscall.EAGAIN
}

// mostInACall keeps one call to a fraction of a millisecond, since the garbage
// collector cannot interrupt it.
const mostInACall = 64

// sysSendmmsg is missing from package syscall on amd64.
var sysSendmmsg = map[string]uintptr{"amd64": 307, "arm64": 269}[runtime.GOARCH]

// A sender is like a [receiver].
type sender struct {
	sync.Mutex
	try     func(fd uintptr) bool // sendmmsg
	headers [mostInACall]struct {
		syscall.Msghdr
		_ uint32 // the kernel writes here how many bytes it sent
	}
	packets      [mostInACall]syscall.Iovec
	to           [mostInACall]sockaddr
	loaded, sent int
}

func (s *serverSocket) SendBatch(batch []transport.Datagram) (first error) {
	out := &s.out
	out.Lock()
	defer out.Unlock()
	for len(batch) > 0 {
		out.load(batch)
		_ = s.raw.Write(out.try) // on a closed socket it sends nothing
		if out.sent == 0 {
			// SendTo knows how to wait for room, name a zone, and explain a failure.
			first = cmp.Or(first, s.SendTo(batch[0].Packet, batch[0].To))
		}
		batch = batch[max(out.sent, 1):]
	}
	return first
}

// load describes the start of batch, up to any datagram that is out of the ordinary.
func (s *sender) load(batch []transport.Datagram) {
	s.loaded, s.sent = 0, 0
	for i, d := range batch[:min(len(batch), mostInACall)] {
		if len(d.Packet) > transport.MaxPacket || !s.to[i].set(d.To) {
			return
		}
		s.packets[i] = syscall.Iovec{Base: unsafe.SliceData(d.Packet), Len: uint64(len(d.Packet))}
		s.headers[i].Msghdr = syscall.Msghdr{Name: &s.to[i][0], Namelen: uint32(len(s.to[i])), Iov: &s.packets[i], Iovlen: 1}
		s.loaded++
	}
}

// sendmmsg sends as many of the loaded datagrams as it can without waiting.
func (s *sender) sendmmsg(fd uintptr) bool {
	n, _, errno := syscall.RawSyscall6(sysSendmmsg, fd, uintptr(unsafe.Pointer(&s.headers)), uintptr(s.loaded), 0, 0, 0)
	if errno == 0 {
		s.sent = int(n)
	}
	return true
}
