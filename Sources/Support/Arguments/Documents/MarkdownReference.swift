extension Usage {
  /// The same manual as `manPage`, in Markdown.
  package func markdownReference(introduction: String, topics: [Topic]) -> String {
    let root = CommandPath(self)
    var blocks = ["# Commands", introduction]
    blocks += root.paragraphs.map(escaped)
    blocks.append(index(of: root.children))

    for topic in root.sharedGroups.map(Topic.init) + topics {
      blocks.append("## \(topic.title)")
      blocks.append(table(topic.entries))
    }
    for path in root.tree.dropFirst() {
      blocks += section(for: path)
    }
    return blocks.joined(separator: "\n\n") + "\n"
  }

  /// A table of the commands, each with a link to its section.
  private func index(of commands: [CommandPath]) -> String {
    var lines = ["| Command | What it does |", "|---|---|"]
    for path in commands {
      let anchor = path.names.joined(separator: "-")
      lines.append("| [`\(path.command.name)`](#\(anchor)) | \(cell(path.command.summary)) |")
    }
    return lines.joined(separator: "\n")
  }

  private func section(for path: CommandPath) -> [String] {
    let headingMarks = String(repeating: "#", count: path.parents.count + 1)
    var blocks = ["\(headingMarks) \(path.fullName)", "`\(path.synopsis)`"]
    blocks.append(escaped(path.command.summary + "."))
    blocks += path.paragraphs.map(escaped)
    if !path.command.parameters.isEmpty {
      blocks.append(table(path.command.parameters.map(\.entry)))
    }

    let exampleLines = ["```sh"] + path.command.examples + ["```"]
    blocks.append(exampleLines.joined(separator: "\n"))
    return blocks
  }

  private func table(_ entries: [Topic.Entry]) -> String {
    var lines = ["| Name | Meaning |", "|---|---|"]
    for entry in entries {
      let term = entry.term.backslashEscaping("|")
      lines.append("| `\(term)` | \(cell(entry.meaning)) |")
    }
    return lines.joined(separator: "\n")
  }

  private func cell(_ text: String) -> String { escaped(text).backslashEscaping("|") }

  /// Escapes what Markdown would take for markup, but leaves `code` as it is.
  private func escaped(_ text: String) -> String {
    let pieces = text.split(separator: "`", omittingEmptySubsequences: false)
    let escapedPieces = pieces.enumerated().map { index, piece in
      let isCode = !index.isMultiple(of: 2)
      if isCode { return String(piece) }
      return piece.backslashEscaping("\\*<$")
    }
    return escapedPieces.joined(separator: "`")
  }
}
