# My books
defaults: &mine {status: read, tags: [sea, "a: b"]}
books:
  - <<: *mine
    title: 1984
    author: [Ann Lee, Bo Chen]
    isbn: 0141439580
    review: |
      Wet
      and cold.
  - !ruby/object:Book {title: !!str No, rating: 4.5, date_read: [2021-03-04]}
2023:
  - Salt
  - Rain: A Life
? [odd, key]
: ~
---
Kim: {author: Al Dunn}
