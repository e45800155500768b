import Books

/// Hashes of all that the rules look at, so that records which would be judged alike need be judged only once.
extension BookProfile {
  /// `signature`, and all else that the rules look at.
  package var fullSignature: UInt64 {
    let literalTitle = title?.literalHash ?? 0
    let publisher = publisher ?? 0
    return FastHash.joining(signature ^ literalTitle, publisher ^ circumstances.signature)
  }

  static func signature(title: Title?, people: [Person], language: String?, isAnonymous: Bool) -> UInt64 {
    var signature = hash(of: language)
    func add(_ value: UInt64) {
      signature = FastHash.joining(signature, value)
    }

    add(bit(isAnonymous))
    for person in people {
      add(person.words.joinedHash)

      // Small values are packed side by side, and hashed as one.
      let generation = UInt64(person.generation ?? 0)
      add(generation << 8 | UInt64(person.words.count) << 1 | bit(person.isAuthor))
    }

    guard let title else { return signature }
    for part in title.parts {
      let flags = bit(part.mayBeTitle) << 1 | bit(part.isDescription)
      add(part.hash ^ flags)
    }
    for series in title.series {
      add(series.name ^ hash(of: series.number))
    }
    for remark in title.remarks {
      add(remark)
    }
    add(hash(of: title.volume))
    add(UInt64(title.numberedPart) << 8 | UInt64(title.kind.rawValue))
    return signature
  }

  private static func bit(_ flag: Bool) -> UInt64 { flag ? 1 : 0 }

  private static func hash(of text: String?) -> UInt64 { FastHash.of((text ?? "").utf8) }
}
