extension Usage {
  /// The same manual as `manPage`, in Markdown.
  package func markdownReference(introduction: String, topics: [Topic]) -> String {
    let root = CommandPath(self)
    let index = root.children.map { "| [`\($0.command.name)`](#\(anchor($0))) | \(cell($0.command.summary)) |" }
    var blocks = ["# Commands", introduction] + root.paragraphs.map(escaped)
    blocks.append((["| Command | What it does |", "|---|---|"] + index).joined(separator: "\n"))
    for topic in root.sharedGroups.map(Topic.init) + topics { blocks += ["## \(topic.title)", table(topic.entries)] }
    for path in root.tree.dropFirst() {
      blocks += ["#" + String(repeating: "#", count: path.parents.count) + " " + path.fullName]
      blocks += ["`\(path.synopsis)`", escaped(path.command.summary + ".")] + path.paragraphs.map(escaped)
      if !path.command.parameters.isEmpty { blocks.append(table(path.command.parameters.map(\.entry))) }
      blocks.append((["```sh"] + path.command.examples + ["```"]).joined(separator: "\n"))
    }
    return blocks.joined(separator: "\n\n") + "\n"
  }

  private func anchor(_ path: CommandPath) -> String { path.names.joined(separator: "-") }

  private func table(_ entries: [Topic.Entry]) -> String {
    let rows = entries.map { "| `\(escaping("|", in: $0.term))` | \(cell($0.meaning)) |" }
    return (["| Name | Meaning |", "|---|---|"] + rows).joined(separator: "\n")
  }

  private func cell(_ text: String) -> String { escaping("|", in: escaped(text)) }

  /// Leaves `code` as it is.
  private func escaped(_ text: String) -> String {
    text.split(separator: "`", omittingEmptySubsequences: false).enumerated()
      .map { $0.offset % 2 == 0 ? escaping("\\*<$", in: $0.element) : String($0.element) }.joined(separator: "`")
  }

  private func escaping(_ special: String, in text: some StringProtocol) -> String {
    text.map { special.contains($0) ? "\\\($0)" : String($0) }.joined()
  }
}
