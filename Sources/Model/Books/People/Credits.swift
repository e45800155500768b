/// The people that a cell names, with their roles, however it joins them.
package struct Credits {
  package private(set) var people: [Contributor] = []
  /// A comma or an "and" in it could be read in two ways.
  package internal(set) var isDoubtful: Bool = false
  /// Under another habit it may read otherwise.
  package internal(set) var restsOnHabit: Bool = false
  /// The order that its names plainly have, which tells how to read the rest of its column.
  package internal(set) var order: NameOrder?

  var habit: NameHabit
  /// The words since the last role or semicolon, and the role that led up to them.
  private var words: [String] = []
  private var role: String?

  /// No real cell is this long, and the work on one grows faster than its length.
  private static let longestCell: Int = 4096

  package init(_ text: String, habit: NameHabit = NameHabit()) {
    self.habit = habit
    if Self.isTwoWordsAtMost(text) {
      (people, order) = ([Contributor(name: text)], text.has(" ") ? .firstLast : nil)
    } else if text.utf8.count > Self.longestCell {
      people = Names.people(in: text)
    } else {
      let tokens = CreditToken.all(in: text)
      // Those who put semicolons between people keep the comma for within a name.
      if !habit.isGiven, text.has(";") || text.has("|") { self.habit.order = .lastFirst }
      read(tokens[...])
      if people.isEmpty { people = [Contributor(name: text.unescaped)] }
    }
  }

  /// For a service's list, in which every comma parts two people or sets off a degree.
  package init(listed text: String) {
    habit = NameHabit(given: .firstLast)
    let mayHaveDegree =
      text.has(",") && text.withBytes { zip($0, $0.dropFirst()).contains { $0.isCapital && $1.isCapital } }
    people =
      mayHaveDegree && text.utf8.count <= Self.longestCell ? names(betweenCommas: text) : Names.people(listed: text)
  }

  private static func isTwoWordsAtMost(_ text: String) -> Bool {
    let isPlain = text.withBytes { bytes in
      bytes.allSatisfy { $0.isLetter || $0 == 32 || $0 == UInt8(ascii: "-") } && bytes.count { $0 == 32 } < 2
    }
    return isPlain && !text.hasPrefix("by ") && !text.hasPrefix("By ")
  }

  private mutating func read(_ tokens: ArraySlice<CreditToken>) {
    var rest = tokens
    var isAfterMark = false
    while let token = rest.first {
      if let (role, length) = RoleWords.leading(rest, isAtStart: words.isEmpty || isAfterMark) {
        close()
        (self.role, rest) = (role, rest.dropFirst(length))
        continue
      }
      rest = rest.dropFirst()
      switch token {
      case .stop:
        close()
        role = nil
      case .comma: if !words.isEmpty { words[words.count - 1] += "," }
      case .aside(let inner, let whole): add(aside: inner, whole: whole)
      case .role(let mark): close(with: mark)
      case .word(let word):
        let standsAlone = rest.first.map { !$0.isWord } ?? true
        if standsAlone, let mark = RoleWords.trailing(word, isSetOff: isAfterMark, isAfterName: hasWholeName) {
          close(with: mark)
        } else {
          words.append(word)
        }
      }
      isAfterMark = token == .comma || token == .word("-") || token == .word("–")
    }
    close()
  }

  private var hasWholeName: Bool { words.count > 1 }

  private mutating func add(aside inner: String, whole: String) {
    let tokens = CreditToken.all(in: inner)
    if let mark = RoleWords.bracketed(inner) {
      close(with: mark)
    } else if !inner.has("("), !inner.has("["), RoleWords.leading(tokens[...], isAtStart: true) != nil {
      close()
      read(tokens[...])
      role = nil
    } else if words.isEmpty, inner.count <= 3, inner.unicodeScalars.allSatisfy(\.properties.isIdeographic) {
      // Chinese lists put the author's country in front: "[美] 海明威".
    } else if words.isEmpty || whole.hasPrefix("(") || whole.hasPrefix("[") {
      words.append(whole)
    } else {
      words[words.count - 1] += whole
    }
  }

  /// A role after several names is the last one's, unless it is plural or the author has been named already.
  private mutating func close(with mark: RoleWords.Mark? = nil) {
    var run = RoleWords.trimmed(words)
    words = []
    if run.isEmpty {
      if let mark, let last = people.indices.last, people[last].role == nil { people[last].role = mark.role }
      return
    }
    if run[run.count - 1].hasSuffix(",") { run[run.count - 1].removeLast() }
    // "Read by the author" names nobody new.
    if !people.isEmpty, ["the author", "author", "the authors"].contains(run.joined(separator: " ").folded) { return }
    let start = people.count
    let usual = habit.order
    if mark?.role != nil, usual == nil { habit.order = .firstLast }
    people += names(in: run)
    habit.order = usual
    let isForAll = mark.map { $0.isPlural || ($0.isUnspaced && start > 0) } ?? true
    for index in start..<people.count {
      let isMarked = mark != nil && (isForAll || index == people.count - 1)
      people[index].role = (isMarked ? mark?.role : role) ?? people[index].role
    }
    if mark != nil { role = nil }
  }
}
