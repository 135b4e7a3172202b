"""A reader for each format: `fits(source)` and `read(source, reader)`. `reading` lists them."""
