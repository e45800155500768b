extension Usage {
  /// The manual of a program and all its commands, in roff. `topics` become sections at its end.
  package func manPage(version: String, topics: [Topic]) -> String {
    let root = CommandPath(self)
    var lines = [".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\""]
    // Words are not hyphenated, and lines are not justified.
    lines += [".nh", ".ad l"]
    lines += [".SH NAME", "\(name) \\- \(roff(summary))"]
    lines += [".SH SYNOPSIS", roff(root.synopsis)]
    lines += [".SH DESCRIPTION"] + description(of: root)

    lines.append(".SH COMMANDS")
    for path in root.tree.dropFirst() {
      lines.append(".SS \(roff(path.synopsis))")
      lines.append(roff(path.command.summary + "."))
      lines += description(of: path)
    }

    for topic in root.sharedGroups.map(Topic.init) + topics {
      lines.append(".SH \(roff(topic.title.uppercased()))")
      lines += list(topic.entries)
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// A command's paragraphs, parameters and examples.
  private func description(of path: CommandPath) -> [String] {
    var lines = path.paragraphs.flatMap { [".PP", roff($0)] }
    lines += list(path.command.parameters.map(\.entry))
    lines += [".PP", ".RS 2", ".EX"]
    lines += path.command.examples.map(roff)
    lines += [".EE", ".RE"]
    return lines
  }

  private func list(_ entries: [Topic.Entry]) -> [String] {
    entries.flatMap { entry in
      let boldTerm = "\\fB\(roff(entry.term))\\fR"
      return [".TP", boldTerm, roff(entry.meaning)]
    }
  }

  /// The text, escaped for roff.
  private func roff(_ text: String) -> String {
    let escaped = text.unicodeScalars.map(roff(scalar:)).joined()
    // A line that starts with a dot would be taken for a request to roff.
    if text.first == "." { return "\\&" + escaped }
    return escaped
  }

  /// Dashes and quotes stay as typed, so that they can be pasted into a shell.
  private func roff(scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "\\": return "\\e"
    case "-": return "\\-"
    case "'": return "\\(aq"
    case "\"": return "\\(dq"
    case "`": return "\\(ga"
    case _ where scalar.isASCII: return String(scalar)
    default:
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let padding = String(repeating: "0", count: max(4 - digits.count, 0))
      return "\\[u\(padding)\(digits)]"
    }
  }
}
