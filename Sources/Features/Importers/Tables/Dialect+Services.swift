import Books

/// The table of columns of each service.
extension Dialect {
  static let plain: Dialect = Dialect("csv", isService: false, knownBy: [], [])

  /// A Calibre library is the same source as its CSV, so that both reach the same records.
  static let calibre: Dialect = Dialect(
    "calibre-csv", prose: .markdown,
    knownBy: ["author_sort, title", "title_sort", "library_name, title", "pubdate, timestamp"],
    [
      (.ownID, "uuid"), (.fallbackID, "id"), (.description, "comments"), (.plain(.added), "timestamp"),
      (.kept, "formats, library_name"), (.ignored, "title_sort, size, ondevice"),
    ])

  /// A timeline has a row for each loan, return and hold. None of these is a reading, so it gives no status.
  ///
  /// When the rows of a book are combined, the first event is the date added, and the last one gives the file its age.
  private static let libby: Dialect = Dialect(
    service: "libby",
    knownBy: ["title, timestamp, activity, library", "title.titleId, timestamp", "title.text, timestamp, activity"],
    [
      (.title, "title.text"), (.listedAuthors, "author"), (.cover, "cover.url"),
      (.service(.libbyFormat), "cover.format"), (.plain(.added), "timestamp"), (.modified, "timestamp"),
      (.kept, "activity, library, library.text"), (.ignored, "details"),
    ])

  /// The exports of audible-cli and of Libation, whose JSON has other keys than its tables.
  private static let audible: Dialect = Dialect(
    service: "audible", prose: .html,
    knownBy: ["asin, runtime_length_min", "asin, is_finished, percent_complete", "Audible Product Id"],
    [
      (.service(.audibleID), "asin, Audible Product Id"), (.listedAuthors, "authors, AuthorNames"),
      (.service(.audibleNarrators), "narrators, NarratorNames"), (.seriesNumber, "series_sequence"),
      (.service(.audibleSeriesOrder), "Series Order"), (.service(.audibleSeriesNames), "Series Names"),
      (.service(.audibleCategories), "genres, Categories, CategoriesNames"),
      (.service(.libationTags), "My Libation Tags"), (.service(.audibleIsFinished), "is_finished"),
      (.service(.audiblePercent), "percent_complete"), (.service(.audibleType), "Content Type"),
      (.averageRating, "rating, Community Rating: Overall"), (.ratingOutOfFive, "My Rating: Overall"),
      (.description, "extended_product_description"), (.plain(.added), "Date Added to library"),
      (.plain(.lengthMinutes), "runtime_length_min"),
      (.kept, "Is Abridged?, My Rating: Performance, My Rating: Story"),
      (
        .ignored,
        """
        Account, Locale, num_ratings, Community Rating: Performance, Community Rating: Story, Has PDF, Is Spatial?
        Is Audible Plus?, Included Until, Absent from last scan?, Cover Id, Cover Id Large, PictureId, PictureLarge
        Book Liberated Status, PDF Liberated Status, BookStatus, PdfStatus, Last Downloaded, Last Downloaded Version
        Last Downloaded File Version, Last Downloaded Codec, Last Downloaded Sample rate, Last Downloaded Audio Channels
        Last Downloaded Bitrate, LastDownloadedFormat, Audio Format
        """
      ),
    ])

  /// As doumark-action saves it. In its JSON, "id" is that of the reader's mark, and "subject" is the book.
  private static let douban: Dialect = Dialect(
    service: "douban", knownBy: ["title, star_time", "subject.id, subject.title, create_time"],
    [
      (.ownID, "subject.id"), (.fallbackID, "id"), (.title, "subject.title"), (.subtitle, "subject.book_subtitle"),
      (.authors, "subject.author"), (.translators, "subject.translator"), (.publisher, "subject.press"),
      (.editionYear, "subject.pubdate"), (.pages, "subject.pages"), (.description, "intro, subject.intro"),
      (.cover, "poster, subject.cover_url"), (.subjects, "genres"), (.review, "comment"),
      (.ratingOutOfFive, "star, rating.value"), (.service(.doubanAverage), "rating, subject.rating.value"),
      (.service(.doubanCard), "card, subject.card_subtitle"), (.service(.doubanStatus), "status"),
      (.service(.doubanTime), "star_time, create_time"), (.service(.doubanAddress), "url, subject.url"),
      (.ignored, "sharing_text, sharing_url, charts, platforms, vote_count, is_editable"),
    ])

  private static let shelfie: Dialect = Dialect(
    "shelfie-csv", knownBy: ["other_editions, sources", RowKey.heading],
    [(.lastFinished, "date_read"), (.sources, "sources"), (.ignored, RowKey.heading), (.kept, "position")]
      + Field.onlyInOwnExports.map { (.plain($0), $0.row.key) })

  /// Every dialect but the plain one, in the order in which they are tried.
  ///
  /// shelfie's own is first, since its extras may have any service's headings.
  static let services: [Dialect] = [
    shelfie,
    Dialect(
      "goodreads-csv", prose: .html, knownBy: ["Book Id, Exclusive Shelf", "Book Id, My Rating, Author l-f"],
      [
        (.ownID, "Book Id"), (.goodreadsID, "Book Id"), (.author, "Author"), (.isbn, "ISBN"),
        (.kept, "Owned Copies, Recommended For, Recommended By, Original Purchase Location"),
        (.kept, "Condition, Condition Description, BCID"),
        (.ignored, "Author l-f, Bookshelves with positions"),
      ]),
    Dialect(
      "storygraph-csv", prose: .html, knownBy: ["Read Status, Star Rating, Moods", "Read Status, ISBN/UID"],
      [
        (.listedAuthors, "Authors"), (.listedContributors, "Contributors"), (.isbnOrID, "ISBN/UID, ISBN"),
        (.lastFinished, "Last Date Read"),
        (.kept, "Moods, Pace, Character- or Plot-Driven?, Strong Character Development?, Loveable Characters?"),
        (.kept, "Diverse Characters?, Flawed Characters?, Content Warnings, Content Warning Description, Owned?"),
      ]),
    Dialect(
      "librarything-tsv", isAllHTML: true, knownBy: ["Book Id, Primary Author"],
      [
        (.cataloguedAuthor, "Primary Author"), (.role, "Primary Author Role"),
        (.cataloguedContributors, "Secondary Author"), (.roles, "Secondary Author Roles, Secondary Author Role"),
        (.imprint, "Publication"), (.editionYear, "Date"), (.notes, "Private Comment"), (.format, "Media"),
        (.libraryThingWorkID, "Work id"),
        (.kept, "Physical Description, Weight, Dimensions, Barcode, BCID, Original Languages, LC Classification"),
        (.kept, "Dewey Decimal, Dewey Wording, Other Call Number, Copies, Source, From Where, List Price"),
        (.kept, "Purchase Price, Value, Condition, Lending Patron, Lending Status, Lending Start, Lending End"),
        (.ignored, "Sort Character, Summary, Height, Thickness, Length"),
      ]),
    calibre, libby, audible, douban, ReadwiseLog.dialect, AmazonSittings.dialect, AmazonFinishes.dialect,
    Dialect(
      "bookwyrm-csv", prose: .markdown, knownBy: ["author_text, remote_id"],
      [
        (.ownID, "remote_id"), (.listedAuthors, "author_text"), (.goodreadsID, "goodreads_key"),
        (.libraryThingWorkID, "librarything_key"), (.statusCode, "shelf"), (.status, "shelf_name"),
        (.plain(.added), "shelf_date"), (.reviewTitle, "review_name"), (.review, "review_content"),
        (.isSpoiler, "review_cw"), (.abandoned, "stopped_date"),
        (.kept, "inventaire_id, finna_key, libris_key, bnf_id, viaf, wikidata, aasin, isfdb, review_published"),
      ]),
    Dialect(
      "openreads-csv", knownBy: ["olid, my_review, book_format"], [(.isDeleted, "deleted"), (.ignored, "blur_hash")]),
    Dialect(
      "bookbuddy-csv", knownBy: ["Google VolumeID, Wish List", "Uploaded Image URL, Loaned To"],
      [
        (.listedAuthors, "Author"), (.pages, "Length"), (.subjects, "Genre"), (.tags, "Category"),
        (.googleID, "Google VolumeID"), (.cover, "Uploaded Image URL"),
        (
          .kept,
          """
          Place of Publication, Edition, Guided Reading Level, Lexile Measure, Lexile Code, Grade Level Equivalent
          Developmental Reading Assessment, Interest Level, AR Level, AR Points, AR Quiz Number, Word Count
          Dimensions, Weight, List Price, Original Language, DDC, LCC, ISSN, Physical Location
          Status Incompleted Reason, Status Hidden, Current Page, Loaned To, Date Loaned, Borrowed From, Date Borrowed
          Returned from Borrow, Not Owned Reason, Quantity, Condition, Recommended By, User Supplied ID
          User Supplied Descriptor, Purchase Place, Purchase Price, Previously Owned, Up Next, Position, Activities
          """
        ),
      ]),
    Dialect(
      "libib-csv", knownBy: ["creators, ean_isbn13"],
      [
        (.itemType, "item_type"), (.listedAuthors, "creators"), (.isbn13, "ean_isbn13"), (.isbnOrID, "upc_isbn10"),
        (.pages, "length, length_of"), (.series, "group"), (.finished, "completed"),
        (.kept, "collection, price, age_group, review_date, copies"),
        (.ignored, "number_of_discs, number_of_players, ensemble, aspect_ratio, esrb"),
      ]),
    Dialect(
      "hardcover-csv", knownBy: ["Hardcover Book ID"],
      [
        (.ownID, "Hardcover Book ID"), (.listedAuthors, "Author"), (.subjects, "Genres"), (.rankedShelves, "Lists"),
        (.kept, "Hardcover Edition ID, Media, Country Code, Moods, Content Warnings"),
        (.kept, "Sponsored Review, Review Date, Review URL, Review Media URL, Owned"),
        (.kept, "Compilation"), (.ignored, "Review Slate"),
      ]),
    Dialect(
      "openlibrary-csv", knownBy: ["Work ID, Edition ID, Bookshelf"],
      [
        (.ownID, "Work ID"), (.openLibraryID, "Work ID, Edition ID"),
        (.kept, "Subject People, Subject Places, Subject Times"),
        (.ignored, "Edition Count, Ratings Count, Has Ebook"),
      ]),
    // The sources of these two are named after their files, which is how existing catalogs know them.
    Dialect(
      "openlibrary-ratings-csv", isService: false, knownBy: ["Work ID, Edition ID, Rating, Created On"],
      [(.openLibraryID, "Work ID, Edition ID"), (.ratingOutOfFive, "Rating"), (.modified, "Created On")]),
    Dialect(
      "jelu-csv", isService: false, knownBy: ["read_dates, dropped_dates"],
      [
        (.listedContributors, "authors"), (.lastFinished, "Date Read"), (.readings, "read_dates"),
        (.abandoned, "dropped_dates"), (.started, "currently_reading"), (.kept, "owned"), (.ignored, "Bookshelves"),
      ]),
    Dialect(
      "goodbooks-csv", isService: false, isAllHTML: true, knownBy: ["best_book_id, work_id"],
      [
        // The first version of the set has no goodreads_book_id, and its book_id is a row number in the second.
        (.ownID, "goodreads_book_id"), (.fallbackID, "best_book_id"), (.goodreadsID, "goodreads_book_id, best_book_id"),
        (.goodreadsWorkID, "work_id"), (.listedAuthors, "authors"),
        (.kept, "ratings_count"),
        (.ignored, "id, book_id, books_count, work_ratings_count, work_text_reviews_count, small_image_url"),
        (.ignored, "ratings_1, ratings_2, ratings_3, ratings_4, ratings_5"),
      ]),
    Dialect(
      "kaggle-csv", isService: false, isAllHTML: true, knownBy: ["bookID, text_reviews_count, num_pages"],
      [(.ownID, "bookID"), (.goodreadsID, "bookID"), (.kept, "ratings_count, text_reviews_count")]),
    Dialect(
      "dataset-csv", isService: false, isAllHTML: true, knownBy: ["bookId, numRatings", "bookformat, totalratings"],
      [(.averageRating, "rating"), (.listedAuthors, "author"), (.subjects, "genres, genre")]),
  ]
}
