import Books

/// Reads a heading that no list has, such as "Started Reading" or "Mois de lecture", word by word.
///
/// Each word has a meaning, and the set of them chooses the column. "Mois de lecture" is a month, a filler and reading,
/// which gives `.month`. A heading with any unknown word gets no column.
struct HeadingWords {
  /// What one word says about the column.
  private enum Meaning {
    case start, finish, read, rating
    case date, year, month, day
    /// A word that says nothing about the column, such as "my" or "of".
    case filler
  }

  /// What its words mean, apart from the fillers. Nil if any word is unknown.
  private let meanings: Set<Meaning>?
  /// What those of its words mean that are known.
  private let knownMeanings: Set<Meaning>

  init(_ heading: String) {
    let words = heading.headingWordsWithNumbers.filter { !$0.isDigits }
    let known = words.compactMap { Self.words[$0] }
    knownMeanings = Set(known)
    if known.count == words.count {
      meanings = Set(known).subtracting([.filler])
    } else {
      meanings = nil
    }
  }

  /// It has a word for reading, unlike "End" or "Month".
  var isAboutReading: Bool { meanings?.contains(.read) == true }
  var hasYear: Bool { meanings?.contains(.year) == true }
  var isJustYear: Bool { meanings == [.year] }

  // These three hold whatever other words the heading has, as in "When did you finish it?".
  var mentionsStart: Bool { knownMeanings.contains(.start) }
  var mentionsFinish: Bool { knownMeanings.contains(.finish) }
  var mentionsReading: Bool { knownMeanings.contains(.read) }

  /// The column that its words suggest, if any.
  var column: Column? {
    guard let meanings else { return nil }
    if meanings == [.rating] { return .rating }
    if meanings == [.day] { return .day }
    if meanings == [.date] { return .date }

    // "Date rated" holds no ratings.
    if meanings.contains(.rating) { return nil }
    if meanings.contains(.start) {
      // "Start/End" and "Start month" hold no plain date started.
      guard meanings.isDisjoint(with: [.finish, .year, .month]) else { return nil }
      return .mayBeStarted
    }
    if meanings.contains(.month) {
      return meanings.contains(.year) ? .date : .month
    }
    if meanings.contains(.finish) || meanings.contains(.read) { return .mayBeFinished }
    return nil
  }

  /// Folded, in the languages of the lists of headings.
  private static let words: [String: Meaning] = wordTable([
    (
      .start,
      """
      start, started, starting, begin, began, begun, beginning, beginn, begonnen, angefangen, anfang, startdatum
      lesebeginn, lesestart, debut, commence, inicio, iniciado, empezado, comienzo, inizio, iniziato, comecei, gestart
      begindatum, начало, начал, начала, 開始, 開始日, 読み始め, 开始, 开始日期, 开始时间, 시작, 시작일
      """
    ),
    (
      .finish,
      """
      finish, finished, end, ended, completed, completion, complete, done, ende, enddatum, leseende, beendet, fertig
      ausgelesen, fin, fini, termine, final, terminado, finalizado, finalizacion, termino, fine, finito, fim, concluido
      conclusao, terminei, einde, einddatum, uitgelezen, конец, окончание, 終了, 終了日, 読了, 结束, 结束日期, 读完, 完成日期
      끝, 종료, 종료일, 완료, 완료일, 완독, 완독일
      """
    ),
    (
      .read,
      """
      read, reread, reading, gelesen, lesen, lesejahr, lu, lecture, leido, lectura, letto, lettura, lido, leitura, gelezen, lezen
      прочитано, прочтения, чтения, 読んだ日, 阅读日期, 阅读时间, 읽은, 독서
      """
    ),
    (
      .rating,
      """
      rating, ratings, rate, rated, stars, star, score, bewertung, wertung, sterne, notation, etoiles, estrellas, stelle
      estrelas, sterren, cijfer, ocena, betyg, рейтинг, 打分, 評分, 星级, 評点, 평점, 별점
      """
    ),
    (.date, "date, dates, when, datum, wann, quand, fecha, cuando, data, дата, 日付, 日期, 날짜"),
    (.year, "year, yr, jahr, annee, ano, anno, jaar, rok, ar, год, 年, 년, 연도"),
    (.month, "month, monat, lesemonat, mois, mes, mese, maand, miesiac, месяц, 月, 月份, 월"),
    (.day, "day, jour, dia, giorno, dag, день, 日, 일"),
    (
      .filler,
      """
      my, i, it, the, a, on, at, in, of, out, book, was, personal, overall, approx, am, im, meine, de, du, la, le, el
      del, di, da, do, en, em, mi, ma, mia, op, van, il, re
      """
    ),
  ])
}
