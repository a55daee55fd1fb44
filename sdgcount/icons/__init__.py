"""Recognise SDG icons in a picture of a page. Pure functions on numpy images.

`candidates` proposes boxes, `line_art` rules most out, `marks` separates ink from ground in the
rest, `gradients` describes the ink, `recognise` names the goal, `posters` tells claims from the
full set, and `search` runs them all.
"""
