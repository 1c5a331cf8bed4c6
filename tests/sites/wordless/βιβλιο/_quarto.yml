project:
  type: book
book:
  chapters: [index.md, α.md]
  appendices: [β.md]
