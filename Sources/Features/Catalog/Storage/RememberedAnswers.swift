import SQLite

/// What outside services said, by question. It is a cache: nothing is lost if it is emptied.
extension Catalog {
  /// The answer, which is nil for a miss, and when it was given, in seconds since 1970.
  package func rememberedAnswer(to question: String) throws -> (answer: String?, time: Int)? {
    try database.first("SELECT answer, time FROM remembered_answers WHERE question = ?", [question]) {
      ($0.isNull(0) ? nil : $0.text(0), $0.int(1))
    }
  }

  package func remember(_ answers: [(question: String, answer: String?)], at time: Int) throws {
    guard !answers.isEmpty else { return }
    try write(.small) {
      for (question, answer) in answers {
        try database.run(
          "INSERT OR REPLACE INTO remembered_answers (question, answer, time) VALUES (?, ?, ?)",
          [question, answer, time])
      }
    }
  }
}
