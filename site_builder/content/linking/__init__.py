"""The second stage: answering what each page asks of other pages and files."""
