extension Usage {
  /// The manual of a program and all its commands, in roff. `topics` become sections at its end.
  package func manPage(version: String, topics: [Topic]) -> String {
    let root = CommandPath(self)
    var lines = [".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".nh", ".ad l"]
    lines += [".SH NAME", "\(name) \\- \(roff(summary))", ".SH SYNOPSIS", roff(root.synopsis)]
    lines += [".SH DESCRIPTION"] + description(of: root) + [".SH COMMANDS"]
    for path in root.tree.dropFirst() {
      lines += [".SS \(roff(path.synopsis))", roff(path.command.summary + ".")] + description(of: path)
    }
    for topic in root.sharedGroups.map(Topic.init) + topics {
      lines += [".SH \(roff(topic.title.uppercased()))"] + list(topic.entries)
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private func description(of path: CommandPath) -> [String] {
    path.paragraphs.flatMap { [".PP", roff($0)] } + list(path.command.parameters.map(\.entry))
      + [".PP", ".RS 2", ".EX"] + path.command.examples.map(roff) + [".EE", ".RE"]
  }

  private func list(_ entries: [Topic.Entry]) -> [String] {
    entries.flatMap { [".TP", "\\fB\(roff($0.term))\\fR", roff($0.meaning)] }
  }

  /// Dashes and quotes stay as typed, so that they can be pasted into a shell.
  private func roff(_ text: String) -> String {
    let escapes: [Unicode.Scalar: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "`": "\\(ga"]
    let escaped = text.unicodeScalars.map { scalar in
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let code = String(repeating: "0", count: max(4 - digits.count, 0)) + digits
      return escapes[scalar] ?? (scalar.isASCII ? String(scalar) : "\\[u\(code)]")
    }
    return (text.first == "." ? "\\&" : "") + escaped.joined()
  }
}
