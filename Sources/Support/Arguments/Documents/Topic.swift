/// A list of terms in a manual, such as a group of options or the environment variables.
package struct Topic: Sendable {
  /// A term and its explanation.
  struct Entry: Sendable {
    let term: String
    let meaning: String
  }

  let title: String
  let entries: [Entry]

  package init(_ title: String, _ entries: [(term: String, meaning: String)]) {
    self.title = title
    self.entries = entries.map { Entry(term: $0.term, meaning: $0.meaning) }
  }

  init(_ title: String, parameters: [Declaration]) {
    self.title = title
    entries = parameters.map(\.entry)
  }

  init(_ group: OptionGroup) {
    self.init(group.title, parameters: group.options)
  }
}

extension Declaration {
  /// The parameter as help lists it, with a term such as `-q, --quiet`.
  var entry: Topic.Entry {
    guard let shortSpelling else { return Topic.Entry(term: signature, meaning: explanation) }
    return Topic.Entry(term: "\(shortSpelling), \(signature)", meaning: explanation)
  }
}
