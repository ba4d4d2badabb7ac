//go:build amd64 || arm64

package udp

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"syscall"
)

// A sockaddr is an address as the kernel has it: a family in 2 bytes and a port in
// 2, then for IPv4 the address, or for IPv6 a flow in 4, the address and a zone in 4.
type sockaddr [syscall.SizeofSockaddrInet6]byte

// set reports false for an address that is invalid, or has a zone.
func (s *sockaddr) set(to netip.AddrPort) bool {
	addr := to.Addr().Unmap()
	ip := addr.As16()
	*s = sockaddr{}
	binary.BigEndian.PutUint16(s[2:], to.Port())
	if addr.Is4() { // which a socket that listens on both families takes too
		binary.NativeEndian.PutUint16(s[:], syscall.AF_INET)
		copy(s[4:], ip[12:])
	} else {
		binary.NativeEndian.PutUint16(s[:], syscall.AF_INET6)
		copy(s[8:], ip[:])
	}
	return addr.IsValid() && addr.Zone() == ""
}

// get spells the address as [plain] does.
func (s *sockaddr) get(known zones) netip.AddrPort {
	addr := netip.AddrFrom4([4]byte(s[4:]))
	if binary.NativeEndian.Uint16(s[:]) == syscall.AF_INET6 {
		addr = netip.AddrFrom16([16]byte(s[8:])).Unmap().WithZone(known.name(binary.NativeEndian.Uint32(s[24:])))
	}
	return netip.AddrPortFrom(addr, binary.BigEndian.Uint16(s[2:]))
}

// zones remembers the names of interfaces, as in fe80::1%eth0, since asking is slow.
type zones map[uint32]string

func (z zones) name(index uint32) string {
	if index != 0 && z[index] == "" {
		z[index] = strconv.Itoa(int(index))
		if found, err := net.InterfaceByIndex(int(index)); err == nil {
			z[index] = found.Name
		}
	}
	return z[index]
}
