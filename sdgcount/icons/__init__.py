"""Recognise SDG icons in a picture of a page. Pure functions on numpy images.

`candidates` proposes boxes, `marks` separates ink from ground in each, `shapes` describes the ink,
`recognise` names the goal, `posters` tells claims from the full set, and `search` runs them all.
"""
