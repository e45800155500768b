import Books

/// A device forgets: a book that is deleted from it and put back is unread, and has lost its highlights and its time.
extension Record {
  /// Makes this row of a device hold all that an `earlier` row of the same book held too.
  mutating func remember(_ earlier: Record) {
    highlights = HighlightList.merged([earlier.highlights, highlights], keeping: .later)
    readingDays = readingDays.merged(with: earlier.readingDays, by: max)
    minutesRead = [minutesRead, earlier.minutesRead].compactMap(\.self).max()
    readings = InferredReadings.merged([earlier.readings, readings])

    if status == nil || Status.progress(of: earlier.status) > Status.progress(of: status) {
      status = earlier.status
    }
  }
}
