import Books

/// A row as a test spells it: `row("Emma", "Jane Austen", read: "2020-03-01")`.
func row(
  _ title: String, _ author: String = "", added: String = "", read: String = "", review: String? = nil,
  volume: String? = nil, status: Status? = nil, count: Int? = nil
) -> Record {
  var record = Record()
  record.stated = FieldSet(fields: [.title, .contributors, .readings, .review, .status])
  record.title = title
  if !author.isEmpty {
    record.contributors = [Contributor(name: author)]
  }
  record.added = PartialDate(added)
  record.readings = read.split(separator: " ").map { Reading(finished: PartialDate(String($0))) }
  record.review = review
  if let volume {
    record.series = [SeriesPlace(name: "Series", number: volume)]
  }
  record.status = status
  if let count {
    record.stated.add(.readCount)
    record.readCount = count == 0 ? nil : count
  }
  return record
}
