"""Games on disk: JSON through cattrs, history as patches, and writes that cannot tear."""
