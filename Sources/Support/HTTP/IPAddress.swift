import Glibc

/// An IPv4 or IPv6 address, and the rule for which of them a stranger's URL may lead to.
package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
  /// 4 or 16 bytes, most significant first.
  private let bytes: [UInt8]

  /// Reads every spelling that the system's resolver takes for a number, such as `127.1` and `0x7f000001`.
  package init?(_ text: String) {
    var four = in_addr()
    var six = in6_addr()
    let bare = text.drop { $0 == "[" }.prefix { $0 != "]" && $0 != "%" }
    if inet_aton(text, &four) != 0 {
      bytes = withUnsafeBytes(of: four, Array.init)
    } else if inet_pton(AF_INET6, String(bare), &six) == 1 {
      bytes = withUnsafeBytes(of: six, Array.init)
    } else {
      return nil
    }
  }

  /// Reads a `sockaddr`.
  init?(socket: UnsafeRawPointer) {
    switch Int32(socket.loadUnaligned(as: sa_family_t.self)) {
    case AF_INET: bytes = withUnsafeBytes(of: socket.loadUnaligned(as: sockaddr_in.self).sin_addr, Array.init)
    case AF_INET6: bytes = withUnsafeBytes(of: socket.loadUnaligned(as: sockaddr_in6.self).sin6_addr, Array.init)
    default: return nil
    }
  }

  private init(bytes: ArraySlice<UInt8>) { self.bytes = Array(bytes) }

  /// All that a name stands for; none if it is unknown.
  static func resolve(_ host: String) -> [IPAddress] {
    var first: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, nil, nil, &first) == 0, let first else { return [] }
    defer { freeaddrinfo(first) }
    return sequence(first: first, next: \.pointee.ai_next).compactMap { IPAddress(socket: $0.pointee.ai_addr) }
  }

  /// Whether the address belongs to the open internet, rather than to this machine or the network around it.
  package var isPublic: Bool {
    if let embedded { return embedded.isPublic }
    return (bytes.count == 4 || isIn("2000::", 3)) && !Self.reserved.contains { isIn($0.start, $0.bits) }
  }

  package var isLoopback: Bool { isIn("127.0.0.0", 8) || isIn("::1", 128) }

  package var description: String {
    var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    inet_ntop(bytes.count == 4 ? AF_INET : AF_INET6, bytes, &text, socklen_t(INET6_ADDRSTRLEN))
    return String(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }

  /// The blocks that IANA's special-purpose registries mark as not globally reachable, and multicast.
  private static let reserved: [(start: String, bits: Int)] = [
    ("0.0.0.0", 8), ("10.0.0.0", 8), ("100.64.0.0", 10), ("127.0.0.0", 8), ("169.254.0.0", 16), ("172.16.0.0", 12),
    ("192.0.0.0", 24), ("192.0.2.0", 24), ("192.88.99.0", 24), ("192.168.0.0", 16), ("198.18.0.0", 15),
    ("198.51.100.0", 24), ("203.0.113.0", 24), ("224.0.0.0", 3), ("2001::", 23), ("2001:db8::", 32), ("3fff::", 20),
  ]

  /// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
  private var embedded: IPAddress? {
    if isIn("::ffff:0:0", 96) || isIn("64:ff9b::", 96) { return IPAddress(bytes: bytes[12...]) }
    return isIn("2002::", 16) ? IPAddress(bytes: bytes[2..<6]) : nil
  }

  private func isIn(_ start: String, _ bits: Int) -> Bool {
    guard let block = IPAddress(start), block.bytes.count == bytes.count else { return false }
    return (0..<bits).allSatisfy { (bit: Int) in
      let differing: UInt8 = bytes[bit / 8] ^ block.bytes[bit / 8]
      return differing.leadingZeroBitCount > bit % 8
    }
  }
}
