"""What the Code and Learn pages do with a visitor's own Python.

Only a sandboxed worker in the visitor's browser calls these, as "module:function". None may be in FUNCTIONS,
where a server would run it.
"""
