"""The loops that Numba compiles. They work on plain arrays, and allocate nothing.

Read them in this order: nodes, lines, ranking, sides, thresholds, categories, search, growth.
Leave bands for last: it only saves time.
They import nothing from outside this folder, so its digest tells when compiled code is stale.

An index is sometimes cast to an unsigned type: that spares the test for a negative one.
"""
