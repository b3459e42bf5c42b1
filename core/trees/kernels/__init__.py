"""The loops that Numba compiles. They work on plain arrays, and allocate nothing.

Read them in this order: layout, ranking, lineup, sides, thresholds, categories, search, growth.
They import nothing from outside this folder, so its digest tells when compiled code is stale.
"""
