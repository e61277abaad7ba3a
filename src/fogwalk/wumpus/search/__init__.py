"""The compiled searches: the exact `solver` and the expert's `playouts`, on one toolkit of bitboards."""
