import Platform

extension CommandPath {
  /// What `--help` prints, wrapped to `width` columns. Unless `isWhole`, a command with common options explains only those.
  package func help(width: Int, isWhole: Bool = false) -> String {
    HelpPage(path: self, width: width, isBrief: !isWhole && !command.common.isEmpty).text
  }

  /// Such as `tool copy FILE... --to DIR [OPTIONS]`.
  var synopsis: String {
    var parts = names
    if !command.subcommands.isEmpty {
      parts.append(defaultChild == nil ? "COMMAND" : "[COMMAND]")
    }
    parts += command.operands.map { $0.isRequired ? $0.signature : "[\($0.signature)]" }
    parts += command.options.filter(\.isRequired).map(\.signature)
    if !parents.isEmpty {
      parts += command.groups.map { "[\($0.title.uppercased())]" }
    }
    parts.append("[OPTIONS]")
    return parts.joined(separator: " ")
  }

  /// The command's details, with each paragraph on one line.
  var paragraphs: [String] {
    let lines = command.details.split(separator: "\n", omittingEmptySubsequences: false)
    let blankLine: Substring = ""
    return lines.split(separator: blankLine).map { $0.joined(separator: " ") }
  }

  /// The groups of options that this command and those below it use, each once.
  ///
  /// A command's copy of a group lacks the options that the command replaces, so the longest copy is taken.
  var sharedGroups: [OptionGroup] {
    var groups: [OptionGroup] = []
    for group in tree.flatMap(\.command.groups) {
      guard let index = groups.firstIndex(where: { $0.title == group.title }) else {
        groups.append(group)
        continue
      }
      if group.options.count > groups[index].options.count {
        groups[index] = group
      }
    }
    return groups
  }
}

/// Lays out one command's help, as blocks of lines with a blank line between them.
private struct HelpPage {
  /// Two spaces before a term, and at least two after it.
  private static let spacesAroundTerm: Int = 4

  let path: CommandPath
  let width: Int
  let isBrief: Bool

  private var command: Usage { path.command }

  var text: String {
    var blocks: [[String]] = []
    blocks.append((command.summary + ".").wrapped(to: width))
    blocks.append(hangingLines(path.synopsis, after: "Usage: "))
    blocks += path.paragraphs.prefix(isBrief ? 1 : .max).map { $0.wrapped(to: width) }
    blocks += commandLists
    blocks += sections.filter { !$0.entries.isEmpty }.map(list)
    if isBrief {
      blocks.append(otherOptions)
    }
    blocks.append(["Examples:"] + command.examples.map { "  " + $0 })
    if !command.subcommands.isEmpty {
      blocks.append("See '\(path.fullName) COMMAND --help' for more on each.".wrapped(to: width))
    }

    let texts = blocks.map { $0.joined(separator: "\n") + "\n" }
    return texts.joined(separator: "\n")
  }

  /// The parameters under their headings. The program's own options are the global ones.
  private var sections: [Topic] {
    let program = path.parents.first ?? command
    let globals = Topic("Global options", parameters: program.options + [CommandPath.help])
    guard !path.parents.isEmpty else { return [globals] }
    if isBrief {
      return [Topic("Arguments", parameters: command.operands), Topic("Common options", parameters: command.common)]
    }

    let inheritedOptions = path.parents.dropFirst().flatMap(\.options)
    var sections = [
      Topic("Arguments", parameters: command.operands),
      Topic("Options", parameters: command.ownOptions + inheritedOptions),
    ]
    sections += command.groups.map(Topic.init)
    sections.append(globals)
    return sections
  }

  /// The names of the options that are not common.
  private var otherOptions: [String] {
    let commonNames = command.common.map(\.name)
    let others = path.options.filter { !commonNames.contains($0.name) && !$0.name.hasPrefix(CommandPath.help.name) }
    let heading = "More options, which '\(path.fullName) \(CommandPath.helpAll.spelling)' explains:"
    return heading.wrapped(to: width) + hangingLines(others.map(\.spelling).joined(separator: " "), after: "  ")
  }

  /// The subcommands, with a new block wherever their heading changes. All blocks share their columns.
  private var commandLists: [[String]] {
    let termWidth = command.subcommands.map(\.name.count).max() ?? 0
    var lists: [[String]] = []
    for subcommand in command.subcommands {
      let heading = subcommand.heading + ":"
      if lists.last?.first != heading {
        lists.append([heading])
      }
      let entry = Topic.Entry(term: subcommand.name, meaning: subcommand.summary)
      lists[lists.count - 1] += lines(for: entry, termWidth: termWidth)
    }
    return lists
  }

  private func list(_ section: Topic) -> [String] {
    let termWidth = section.entries.map(\.term.count).max() ?? 0
    let rows = section.entries.flatMap { lines(for: $0, termWidth: termWidth) }
    return [section.title + ":"] + rows
  }

  /// A term with its meaning in a second column. A term that is too wide for the first gets a line of its own.
  private func lines(for entry: Topic.Entry, termWidth: Int) -> [String] {
    let indent = min(termWidth + Self.spacesAroundTerm, width * 2 / 5)
    let term = "  " + entry.term
    guard entry.term.count + Self.spacesAroundTerm <= indent else {
      return [term] + hangingLines(entry.meaning, after: spaces(indent))
    }
    return hangingLines(entry.meaning, after: term + spaces(indent - term.count))
  }

  /// The text, wrapped so that its first line follows `start` and the others are indented as far.
  private func hangingLines(_ text: String, after start: String) -> [String] {
    let lines = text.wrapped(to: width - start.count)
    return lines.enumerated().map { index, line in
      let prefix = index == 0 ? start : spaces(start.count)
      return prefix + line
    }
  }

  private func spaces(_ count: Int) -> String { String(repeating: " ", count: count) }
}
