"""Reads LaTeX as it stands in a paper. What has two readings is refused, and nothing is dropped.

`macros` expands the text, `groups` matches its brackets and joins its rows, and `reader` builds
the tree, with `symbols` for the names and `atoms` for norms, expectations and the like.
"""
