/// 64-bit FNV-1a. Unlike `Hasher` it is the same in every run, so results that depend on it are too.
///
/// Without `@usableFromInline` on the type, other modules ignore `@inlinable` and call unspecialized code.
@usableFromInline package enum FastHash {
  /// The hash of no bytes.
  @inlinable package static var seed: UInt64 { 0xCBF2_9CE4_8422_2325 }

  @inlinable package static func adding(_ byte: UInt8, to hash: UInt64) -> UInt64 {
    let prime: UInt64 = 0x100_0000_01B3
    return (hash ^ UInt64(byte)) &* prime
  }

  @inlinable package static func of(_ bytes: some Sequence<UInt8>) -> UInt64 {
    bytes.reduce(seed) { hash, byte in adding(byte, to: hash) }
  }

  /// The hash of a sequence whose next element has the hash `next`.
  @inlinable package static func joining(_ hash: UInt64, _ next: UInt64) -> UInt64 {
    // The two multipliers are large odd numbers, which spread the bits.
    let mixed = (hash &* 0x9E37_79B9_7F4A_7C15 &+ next) &* 0xD6E8_FEB8_6659_FD93
    return mixed ^ (mixed >> 32)
  }
}
