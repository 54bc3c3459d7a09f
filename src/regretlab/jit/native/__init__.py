"""How an object of a `@compiled` class, called a part here, enters compiled code.

`layouts` gives it a numba type, `transfer` copies it in and out, and `members` lets compiled code
use its attributes and methods. Importing this package registers all three with numba.
"""

from regretlab.jit import internals
from regretlab.jit.native.layouts import layout_of as layout_of

if internals.has(internals.PARTS):
    from regretlab.jit.native import members as members
    from regretlab.jit.native import transfer as transfer
