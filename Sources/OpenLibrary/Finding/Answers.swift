import Books

/// The records that answer a question, none for a miss, or why it could not be asked.
package typealias Answer = Result<[Candidate], FetchError>

/// Turns a reply, or a line of a dump, into what it holds.
package typealias Decode = ([UInt8]) throws -> (records: [Record], references: [Reference])

/// Keeps answers from one run to the next.
package protocol AnswerMemory {
  /// Nil if the question was never answered, or too long ago.
  func recall(_ question: Question) throws -> [Candidate]?
  func remember(_ answers: [Question: [Candidate]]) throws
}
