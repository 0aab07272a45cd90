"""Proof files: declarations whose joins are checked. See notes/proof-files.md. Knows no paper."""
