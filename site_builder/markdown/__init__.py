"""Text in, a `Document` out. Nothing here reads the disk.

A document is finished HTML with a hole wherever the markup depends on another file.
"""
