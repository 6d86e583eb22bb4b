"""Runs a student's Python file for ttt-client, which keeps the time.

`program` runs it as a script, and `function` calls one function of it. Both load it as a
`submission`, with its `imports`, and put what it raises into words with `errors`. `values` reads
what a function gives.
"""
