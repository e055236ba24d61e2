"""One engine, run two ways: a dataclass becomes a struct, and its methods become machine code.

The translator knows nothing of the game. `compiling` is the way in, and gives `records` to run:

    layout       describes a dataclass as a struct, in the `types` that compiled code has
    fingerprint  names the code that the struct's methods reach, as the key of the `cache`
    translator   turns each function's `source` into LLVM IR: its `statements`, their
                 `expressions`, `arithmetic`, `sequences` and `library`, through an `emitter`
    jit          optimises the IR, makes object code of it, and loads that

Compiled code means exactly what CPython means. What could mean anything else is either refused as
it is translated (`Refusal`), or trapped as it runs (`NeedsPython`).
"""
