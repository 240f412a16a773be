"""The measures of `score.py`. They run the `sds` command and read its JSON, and import nothing from it."""
