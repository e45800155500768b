import Books
import Catalog

extension Catalog {
  /// Opens or creates a catalog that gives up at once if another writer has it.
  static func open(at path: String, creating: Bool = true, job: String = "test") throws -> Catalog {
    try Catalog(path: path, creating: creating, waitPolicy: WaitPolicy(job: job, seconds: 0))
  }

  /// Adds a journal entry with one record of the source "books". The entry's summary is the title.
  func addRecord(id: String, title: String, author: String, dryRun: Bool = false) throws {
    var record = Record()
    record.ownID = id
    record.title = title
    record.contributors = [Contributor(name: author)]

    try write(.small, dryRun: dryRun) {
      let entry = try EntryWriter(.edit, in: self)
      try entry.add(record, as: RecordKey(source: "books", id: id))
      entry.summary = title
      try entry.finish()
    }
  }

  /// The title of every record, by the id in its key.
  func titlesByID() throws -> [String: String] {
    let reader = FactReader(self)
    var titles: [String: String] = [:]
    for id in try recordIDs() {
      let facts = try reader.facts(of: id)
      titles[facts.key.id] = facts.versions.last?.record.title
    }
    return titles
  }
}
