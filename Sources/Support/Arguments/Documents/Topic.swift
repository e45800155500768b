/// A list of terms in a manual, such as a group of options or the environment variables.
package struct Topic: Sendable {
  package typealias Entry = (term: String, meaning: String)

  let title: String
  let entries: [Entry]

  package init(_ title: String, _ entries: [Entry]) {
    self.title = title
    self.entries = entries
  }

  init(_ group: OptionGroup) { self.init(group.title, group.options.map(\.entry)) }
}

extension Declaration {
  /// The term is such as `-q, --quiet`.
  var entry: Topic.Entry { ((short.map { "-\($0), " } ?? "") + signature, explanation) }
}
