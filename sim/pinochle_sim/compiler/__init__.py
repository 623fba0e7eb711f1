"""All that knows numba and LLVM, the compile cache, and the checks on users' tips."""
