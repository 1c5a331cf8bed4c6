book:
  title: Tides
  author: An Author
  chapters:
    - index.qmd
    - part: Causes
      chapters: [causes/moon.qmd]
  appendices: [tables.qmd]
