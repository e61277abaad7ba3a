"""Best play in the classic 4x4 cave, written out in small files for where the solver cannot run.

Like a chess tablebase, it is worked out backwards from the end. There is a file for each set of visited
cells. It holds what each step into a new cell is worth, for all that the player may know by then.
`build` writes the files and needs numpy. `lookup` reads them and needs only the standard library.
"""
