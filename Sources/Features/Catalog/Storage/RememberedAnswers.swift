import SQLite

/// The answers of outside services, by question. They are a cache: nothing is lost if it is emptied.
extension Catalog {
  /// The answer, which is nil for a miss, and when it was given, in seconds since 1970.
  package func rememberedAnswer(to question: String) throws -> (answer: String?, time: Int)? {
    try database.first("SELECT answer, time FROM remembered_answers WHERE question = ?", [question]) { row in
      (answer: row.optionalText(0), time: row.int(1))
    }
  }

  /// Stores the answers in a write of their own, or as part of the one under way.
  package func remember(_ answers: [(question: String, answer: String?)], at time: Int) throws {
    guard !answers.isEmpty else { return }

    let sql = "INSERT OR REPLACE INTO remembered_answers (question, answer, time) VALUES (?, ?, ?)"
    try write(.small) {
      for (question, answer) in answers {
        try database.run(sql, [question, answer, time])
      }
    }
  }
}
