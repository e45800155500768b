import Glibc

/// An IPv4 or IPv6 address, and the rule for which of them an untrusted URL may lead to.
package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
  /// The addresses whose first `prefixLength` bits are those of `start`.
  private struct Block {
    let start: String
    let prefixLength: Int

    init(_ start: String, _ prefixLength: Int) {
      self.start = start
      self.prefixLength = prefixLength
    }
  }

  /// 4 or 16 bytes, most significant first.
  private let bytes: [UInt8]

  /// Reads every spelling that the system's resolver takes for a number, such as `127.1` and `0x7f000001`.
  package init?(_ text: String) {
    var version4 = in_addr()
    var version6 = in6_addr()
    // An IPv6 address may have brackets and a zone, as in `[fe80::1%eth0]`.
    let bare = text.drop { $0 == "[" }.prefix { $0 != "]" && $0 != "%" }

    if inet_aton(text, &version4) != 0 {
      bytes = withUnsafeBytes(of: version4, Array.init)
    } else if inet_pton(AF_INET6, String(bare), &version6) == 1 {
      bytes = withUnsafeBytes(of: version6, Array.init)
    } else {
      return nil
    }
  }

  /// Reads a `sockaddr`.
  init?(socket: UnsafeRawPointer) {
    let family = Int32(socket.loadUnaligned(as: sa_family_t.self))
    switch family {
    case AF_INET:
      let address = socket.loadUnaligned(as: sockaddr_in.self).sin_addr
      bytes = withUnsafeBytes(of: address, Array.init)
    case AF_INET6:
      let address = socket.loadUnaligned(as: sockaddr_in6.self).sin6_addr
      bytes = withUnsafeBytes(of: address, Array.init)
    default:
      return nil
    }
  }

  private init(bytes: ArraySlice<UInt8>) { self.bytes = Array(bytes) }

  /// All the addresses of a host name; none if it is unknown.
  static func resolve(_ host: String) -> [IPAddress] {
    var first: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, nil, nil, &first) == 0, let first else { return [] }
    defer { freeaddrinfo(first) }

    let results = sequence(first: first, next: \.pointee.ai_next)
    return results.compactMap { IPAddress(socket: $0.pointee.ai_addr) }
  }

  /// Whether the address belongs to the open internet, rather than to this machine or the network around it.
  package var isPublic: Bool {
    if let embeddedVersion4 { return embeddedVersion4.isPublic }
    guard isVersion4 || isIn(Self.globalUnicast) else { return false }
    return !Self.reserved.contains(where: isIn)
  }

  package var isLoopback: Bool { Self.loopback.contains(where: isIn) }

  package var description: String {
    let family = isVersion4 ? AF_INET : AF_INET6
    var buffer = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    inet_ntop(family, bytes, &buffer, socklen_t(INET6_ADDRSTRLEN))

    let text = buffer.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }
    return String(decoding: text, as: UTF8.self)
  }

  private static let loopback: [Block] = [Block("127.0.0.0", 8), Block("::1", 128)]
  /// The only part of IPv6 from which public addresses are given out.
  private static let globalUnicast: Block = Block("2000::", 3)
  private static let version4Mapped: Block = Block("::ffff:0:0", 96)
  private static let nat64: Block = Block("64:ff9b::", 96)
  private static let sixToFour: Block = Block("2002::", 16)

  /// The blocks that IANA's special-purpose registries mark as not globally reachable, and multicast.
  private static let reserved: [Block] = [
    Block("0.0.0.0", 8), Block("10.0.0.0", 8), Block("100.64.0.0", 10), Block("127.0.0.0", 8),
    Block("169.254.0.0", 16), Block("172.16.0.0", 12), Block("192.0.0.0", 24), Block("192.0.2.0", 24),
    Block("192.88.99.0", 24), Block("192.168.0.0", 16), Block("198.18.0.0", 15), Block("198.51.100.0", 24),
    Block("203.0.113.0", 24), Block("224.0.0.0", 3),
    Block("2001::", 23), Block("2001:db8::", 32), Block("3fff::", 20),
  ]

  private var isVersion4: Bool { bytes.count == 4 }

  /// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
  private var embeddedVersion4: IPAddress? {
    if isIn(Self.version4Mapped) || isIn(Self.nat64) { return IPAddress(bytes: bytes[12...]) }
    if isIn(Self.sixToFour) { return IPAddress(bytes: bytes[2..<6]) }
    return nil
  }

  private func isIn(_ block: Block) -> Bool {
    guard let start = IPAddress(block.start), start.bytes.count == bytes.count else { return false }
    return (0..<block.prefixLength).allSatisfy { bit(at: $0) == start.bit(at: $0) }
  }

  /// Bit 0 is the most significant.
  private func bit(at index: Int) -> Bool {
    let mask: UInt8 = 0x80 >> (index % 8)
    return bytes[index / 8] & mask != 0
  }
}
