import Platform

extension CommandPath {
  /// What `--help` prints, wrapped to `width` columns.
  package func help(width: Int) -> String {
    var blocks = [(command.summary + ".").wrapped(to: width), hanging("Usage: ", synopsis, width: width)]
    blocks += paragraphs.map { $0.wrapped(to: width) }
    blocks += commandLists(width: width)
    for (title, entries) in sections where !entries.isEmpty {
      let rows = entries.map(\.entry)
      blocks.append([title + ":"] + columns(rows, labelWidth: rows.map(\.term.count).max() ?? 0, width: width))
    }
    blocks.append(["Examples:"] + command.examples.map { "  " + $0 })
    if !command.subcommands.isEmpty {
      blocks.append("See '\(fullName) COMMAND --help' for more on each.".wrapped(to: width))
    }
    return blocks.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
  }

  private typealias Section = (title: String, entries: [Declaration])

  /// Such as `tool copy FILE... --to DIR [OPTIONS]`.
  var synopsis: String {
    var parts = names
    if !command.subcommands.isEmpty { parts.append(defaultChild == nil ? "COMMAND" : "[COMMAND]") }
    parts += command.operands.map { $0.isRequired ? $0.signature : "[\($0.signature)]" }
    parts += command.options.filter(\.isRequired).map(\.signature)
    if !parents.isEmpty { parts += command.groups.map { "[\($0.title.uppercased())]" } }
    return (parts + ["[OPTIONS]"]).joined(separator: " ")
  }

  var paragraphs: [String] {
    command.details.split(separator: "\n", omittingEmptySubsequences: false).split(separator: "")
      .map { $0.joined(separator: " ") }
  }

  /// The groups of options that this command and those below it use, each with all its options, once.
  var sharedGroups: [OptionGroup] {
    tree.flatMap(\.command.groups).reduce(into: []) { known, group in
      guard let index = known.firstIndex(where: { $0.title == group.title }) else { return known.append(group) }
      if group.options.count > known[index].options.count { known[index] = group }
    }
  }

  private var sections: [Section] {
    let globals = (parents.first ?? command).options + [Self.help]
    let own = command.ownOptions + parents.dropFirst().flatMap(\.options)
    guard !parents.isEmpty else { return [("Global options", globals)] }
    return [("Arguments", command.operands), ("Options", own)] + command.groups.map { ($0.title, $0.options) }
      + [("Global options", globals)]
  }

  private func commandLists(width: Int) -> [[String]] {
    let labelWidth = command.subcommands.map(\.name.count).max() ?? 0
    var lists: [[String]] = []
    for subcommand in command.subcommands {
      if lists.last?.first != subcommand.heading + ":" { lists.append([subcommand.heading + ":"]) }
      lists[lists.count - 1] += columns([(subcommand.name, subcommand.summary)], labelWidth: labelWidth, width: width)
    }
    return lists
  }

  private func columns(_ rows: [Topic.Entry], labelWidth: Int, width: Int) -> [String] {
    let indent = min(labelWidth + 4, width * 2 / 5)
    return rows.flatMap { label, text in
      let fits = label.count + 4 <= indent
      let start = fits ? "  " + label : ""
      let lines = hanging(start + String(repeating: " ", count: indent - start.count), text, width: width)
      return fits ? lines : ["  " + label] + lines
    }
  }

  private func hanging(_ start: String, _ text: String, width: Int) -> [String] {
    let indent = String(repeating: " ", count: start.count)
    return text.wrapped(to: width - start.count).enumerated().map { ($0.offset == 0 ? start : indent) + $0.element }
  }
}
