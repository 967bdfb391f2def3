"""Words, numbers, quotes, differences and Markdown. Nothing here knows of rounds."""
