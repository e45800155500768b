import Books

/// The words that stand over each column, between commas. `Column+Headings.swift` looks them up.
extension Column {
  /// All listed headings, by `headingKey`.
  static let byHeadingKey: [String: Column] = {
    var columns: [String: Column] = [:]
    for (column, words) in headings + plainHeadings + rarerHeadings {
      for heading in words.pieces(between: ",\n") {
        columns[heading.headingKey] = column
      }
    }
    return columns
  }()

  /// Words for "book", folded. As a heading, each may stand over titles or over counts.
  static let wordsForBooks: Set<String> = wordSet(
    "book books buch bucher livre livres libro libros libri livro livros boek boeken книга книги 本 书 书籍 책 도서")

  /// The fields that `--map` suggests: the first word of each row of `headings` and `plainHeadings`.
  static var fieldNames: [String] {
    let firstWords = (headings + plainHeadings).compactMap { _, words in words.pieces(between: ",").first }
    return firstWords + ["private"]
  }

  /// The word that `--map` suggests for each column that has one.
  static let mapNames: [Column: String] = {
    var names: [Column: String] = [:]
    for (column, words) in headings {
      names[column] = words.pieces(between: ",").first
    }
    return names
  }()

  /// The headings that the table of fields gives.
  private static let plainHeadings: [(Column, String)] = Field.allCases.compactMap { field in
    guard let headings = field.row.headings else { return nil }
    return (.plain(field), "\(field.row.name), \(headings)")
  }

  /// English first, then German, French, Spanish, Italian, Portuguese, Dutch and a few more.
  private static let headings: [(Column, String)] = [
    (.ownID, "id, book id, uuid"),
    (
      .title,
      """
      title, book title, book name, product name, titles, titel, buchtitel, titre, titulo, titolo, tytuł, название, タイトル, 書名, 书名, 제목
      """
    ),
    (.subtitle, "subtitle, untertitel, sous-titre, subtitulo, sottotitolo, ondertitel"),
    (
      .authors,
      """
      author, authors, author name, author names, book author, by, writer, writers, written by, creator, creators
      autor, autorin, autoren, autor/in, verfasser, auteur, auteurs, autrice, autores, autora, autore, autori, schrijver
      författare, forfatter, автор, 著者, 作者, 저자
      """
    ),
    (.translators, "translator, translators, translated by, übersetzer, traducteur, traductor, traduttore"),
    (.illustrators, "illustrator, illustrators"),
    (.editors, "editor, editors, herausgeber"),
    (.narrators, "narrator, narrators, narrated by"),
    (.isbn, "isbn, isbn10, isbns, isbn number, isbn code"),
    (.isbn13, "isbn13, ean, ean13"),
    (.asin, "asin"),
    (.goodreadsID, "goodreads id, goodreads, goodreads book id"),
    (.openLibraryID, "openlibrary id, openlibrary, olid, openlibrary key"),
    (
      .year,
      """
      year, original publication year, original year, first published, first publish year, first publish date
      year first published, original year published, original date published, original publication date
      jahr, année, año, anno, ano, jaar, rok, år, год
      """
    ),
    (
      .editionYear,
      """
      edition year, year published, published, published year, publication year, year of publication, pub year
      publish year, date published, published date, publication date, publish date, pub date, release date, release year
      erscheinungsjahr, erscheinungsdatum, date de parution, date de publication, année de publication
      año de publicación, fecha de publicación, anno di pubblicazione, ano de publicação, 出版年
      """
    ),
    (
      .publisher,
      "publisher, publishers, verlag, éditeur, editorial, editore, casa editrice, editora, uitgever, uitgeverij, 出版社"
    ),
    (
      .pages,
      """
      pages, number of pages, num pages, page count, no of pages, total pages, seiten, seitenzahl, nombre de pages
      páginas, pagine, pagina's
      """
    ),
    (.language, "language, languages, language code, lang, sprache, langue, idioma, lingua, taal"),
    (.format, "format, binding, book format, einband, formato"),
    (.series, "series, series name, series title, reihe, serie, saga, reeks"),
    (
      .seriesNumber,
      """
      series number, series no, series position, number in series, volume, vol, volume number, volume no, vol no, band
      tome, tomo, volumen, 巻, 巻数
      """
    ),
    (.tags, "tags, tag, labels, keywords, schlagwörter, schlagworte, étiquettes, mots-clés, etiquetas, タグ, 标签"),
    (.shelves, "shelves, bookshelves, collections, regale, étagères, estanterías"),
    (
      .subjects, "subjects, subject, categories, category, topics, topic, kategorie, catégorie, categoría, thema, sujet"
    ),
    (
      .description,
      """
      description, synopsis, summary, blurb, desc, beschreibung, klappentext, résumé, descripción, sinopsis, descrizione
      trama, sinopse, descrição, beschrijving
      """
    ),
    (
      .status,
      "status, read status, reading status, shelf, bookshelf, exclusive shelf, lesestatus, statut, estado, stato"
    ),
    (
      .rating,
      """
      rating, my rating, my ratings, stars, star rating, user rating, your rating, score, bewertung, sterne, étoiles
      évaluation, puntuación, valoración, calificación, voto, valutazione, avaliação, waardering, оценка, 評価, 评分
      """
    ),
    (.ratingOutOfTen, "rating out of 10, rating /10, rating 1-10, rating 0-10, score /10, score 1-10, score out of 10"),
    (.averageRating, "average rating, avg rating, ratings average"),
    (.review, "review, my review, thoughts, rezension, critique, avis, reseña, recensione, resenha, recensie"),
    (
      .notes,
      """
      notes, private notes, my notes, comment, comments, remarks, notizen, kommentar, bemerkungen, commentaire
      commentaires, notas, comentarios, notities, opmerkingen
      """
    ),
    (.isFavorite, "favorite, favourite, favorites, favourites, is favorite, fav, starred, favorit, favori, favorito"),
    (
      .finished,
      """
      date read, read date, date finished, finished date, finish date, finished on, finished at, read on, read at
      date completed, completed date, end date, year read, last read, gelesen am, lesedatum, beendet am, date de lecture
      lu le, fecha de lectura, data di lettura, data de leitura, gelezen op, 読了日
      """
    ),
    (
      .started,
      "date started, started, start date, started on, started at, began, began date, begonnen am, fecha de inicio"
    ),
    (.abandoned, "abandoned, dnf, did not finish, date abandoned, dnf date, abgebrochen, abandonné, abandonado"),
    (.readings, "readings, dates read"),
    (.lists, "lists, reading list, reading lists"),
    (
      .cover,
      "cover, cover url, cover image, cover path, cover file, image, image url, thumbnail, couverture, portada, capa"
    ),
  ]

  /// These are understood too, but `--map` does not suggest them.
  private static let rarerHeadings: [(Column, String)] = [
    (.fallbackTitle, "name, original title, " + wordsForBooks.sorted().joined(separator: ", ")),
    (.title, "title of book, title of the book, name of book, name of the book, títulos, titres, titoli, 책 제목, 도서명"),
    (.year, "orig year, orig pub year, original pub year"),
    (.editionYear, "year pub, pub, yr published"),
    (.pages, "page length, length in pages, 页数, 頁数, ページ数, 쪽수"),
    (
      .length,
      "runtime, audio runtime, audio length, audiobook length, listening length, running time, laufzeit, spieldauer"
    ),
    (.lengthInHours, "length in hours, length hours, runtime hours, audio hours, audiobook hours"),
    (.lengthInSeconds, "duration in seconds, length in seconds"),
    (.publisher, "출판사"),
    (.translators, "번역, 역자, 옮긴이, 译者, 訳者"),
    (.review, "评价, 書評, 书评, 感想, 후기, 감상"),
    (.listedContributors, "additional authors, other authors, co-authors"),
    (.fallbackAuthors, "author l-f, author sort, author last first"),
    (.givenName, "author first name, author first, first name, vorname, prénom"),
    (.familyName, "author last name, author last, last name, surname, author surname, nachname"),
    (.contributors, "contributors"),
    (.photographers, "photographer"),
    (.otherEditions, "other editions"),
    (.identifiers, "identifiers"),
    (.lccn, "lccn"),
    (.oclc, "oclc, oclc number"),
    (.isRead, "read, is read, finished, completed, done, gelesen, lu, leído, letto, lido, gelezen"),
    (.ratingOrNote, "note, nota"),
    (.subjects, "popular shelves"),
    (.tags, "my tags, your tags, manual tags"),
    (.review, "your review"),
    (.isSpoiler, "spoiler, spoilers, contains spoilers, has spoilers, review contains spoilers, spoiler alert"),
    (.description, "abstract, abstract note"),
    (.imprint, "publication info"),
    (.ratingOutOfFive, "rating /5, score /5, rating out of 5"),
    (.seriesIndex, "series index"),
    (.cover, "cover img, image url l, img"),
    (.plain(.added), "date entered, date d'entrée dans Babelio"),
    (.mayBeStarted, "from, read from, von, gelesen von, du, desde, dal, van"),
    (.mayBeFinished, "to, until, till, read to, read until, bis, gelesen bis, au, hasta, al, tot, uit"),
    (.statusTick, "reading, currently reading, tbr, to read, to be read, want to read"),
    (.isRead, "✓, ✔, ✔️, ✅, ☑"),
    (.rating, "⭐, ⭐️, ★, ☆, ★★★★★"),
    (.isWished, "wish list"),
    (.modified, "date modified, last modified, updated at, date updated"),
  ]
}
