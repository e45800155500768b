import Books

/// Reads dumps for what a sieve wants, and files it as remembered answers. It never records a miss.
///
/// A file is read again only if something that it might hold came to be wanted after that part of it had gone by.
package struct DumpReader {
  /// Is told the file, which pass over it this is, and the bytes read. It returns whether to go on.
  package typealias Progress = (DumpFile, _ pass: Int, _ done: Int) -> Bool

  private struct Reading {
    let file: DumpFile
    var passes: Int = 0
    /// For each kind in the file, the sieve's clock at its first line in the latest pass, and its last line's number.
    var kinds: [OpenLibraryID.Kind: (sought: Int, lastLine: Int)] = [:]
  }

  private struct Finished: Error {}

  /// Each link in a chain of redirects can cost a pass.
  private static let mostPasses: Int = 12
  private static let mostCandidates: Int = 8

  private var sieve: DumpSieve
  private let memory: any AnswerMemory
  private let decode: Decode
  private var unsaved: [Question: [Candidate]] = [:]
  private var damage: [DumpError] = []
  private var isStopped: Bool = false

  private init(sieve: consuming DumpSieve, memory: any AnswerMemory, decode: @escaping Decode) {
    self.sieve = sieve
    self.memory = memory
    self.decode = decode
  }

  /// Returns the errors of files that broke off. What came before the damage is used.
  package static func read(
    _ files: [DumpFile], for sieve: consuming DumpSieve, into memory: any AnswerMemory, decode: @escaping Decode,
    progress: Progress
  ) throws -> [DumpError] {
    var reader = DumpReader(sieve: consume sieve, memory: memory, decode: decode)
    try reader.read(files, progress: progress)
    return reader.damage
  }

  private mutating func read(_ files: [DumpFile], progress: Progress) throws {
    let order: [OpenLibraryID.Kind?] = [.author, .edition, .work, nil]
    var queue = order.flatMap { kind in files.filter { $0.leadingKind == kind } }.map { Reading(file: $0) }
    // Redirects are few, and following them first spares passes over the large files.
    while let next = queue.firstIndex(where: { $0.file.leadsWithRedirect && isDue($0) })
      ?? queue.firstIndex(where: isDue)
    {
      var reading = queue.remove(at: next)
      try pass(over: &reading, progress: progress)
      queue.append(reading)
    }
  }

  private func isDue(_ reading: Reading) -> Bool {
    !isStopped && (reading.passes == 0 || reading.passes < Self.mostPasses && lastWantedLine(in: reading) != nil)
  }

  private func lastWantedLine(in reading: Reading) -> Int? {
    reading.kinds.filter { sieve.wants($0.key, since: $0.value.sought) }.map(\.value.lastLine).max()
  }

  private mutating func pass(over reading: inout Reading, progress: Progress) throws {
    let before = reading
    let lastLine = lastWantedLine(in: before) ?? .max
    var met: [OpenLibraryID.Kind: (sought: Int, lastLine: Int)] = [:]
    var number = 0
    do {
      try before.file.forEachLine { line in
        number += 1
        guard number <= lastLine else { throw Finished() }
        guard let id = line.id else { return }
        met[id.kind, default: (sieve.clock, 0)].lastLine = number
        if sieve.admits(line, id: id) { try take(line, id: id) }
      } didRead: { done in
        isStopped = !progress(before.file, before.passes + 1, done)
        if isStopped { throw Finished() }
      }
    } catch is Finished {
    } catch let error as DumpError {
      if before.passes == 0 { damage.append(error) }
    }
    reading.passes += 1
    // A kind that this pass cut short has not been searched afresh.
    reading.kinds.merge(met) { old, new in new.lastLine >= old.lastLine || number <= lastLine ? new : old }
    try save()
  }

  private mutating func take(_ line: DumpLine, id: OpenLibraryID) throws {
    guard let contents = try? decode(Array(line.bytes)) else { return }
    let reference = contents.references.first { $0.key == id.description }
    guard let (candidate, questions) = sieve.take(contents.records.first, reference, id: id) else { return }
    for question in questions {
      let earlier = question == .record(id) ? [] : try unsaved[question] ?? memory.recall(question) ?? []
      let all = earlier.filter { $0.id != candidate.id } + [candidate]
      unsaved[question] = Array(
        all.sorted { Match(work: $0).richness > Match(work: $1).richness }.prefix(Self.mostCandidates))
    }
    if unsaved.count >= 2000 { try save() }
  }

  private mutating func save() throws {
    try memory.remember(unsaved)
    unsaved = [:]
  }
}
