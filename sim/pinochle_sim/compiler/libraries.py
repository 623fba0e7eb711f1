"""How much work LLVM does on a function: little if it is only inlined, and all once it is whole.

numba would optimize every helper in full and make machine code of it, to be thrown away.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.runtime import rtsys


class Part(JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, with its own helpers inlined and tidied."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _link(self) -> None:
        # numba offers its allocator to every function, and nearly none calls it.
        libraries = dict.fromkeys(self._linking_libraries)
        if not any(each.name.startswith(("NRT", "nrt")) for each in self._final_module.functions):
            libraries.pop(rtsys.library, None)
        for library in libraries:
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)

    def finalize(self) -> None:
        self._link()
        inlining = binding.create_new_module_pass_manager()
        inlining.add_always_inliner_pass()
        inlining.add_global_dead_code_eliminate_pass()
        inlining.run(self._final_module, self._codegen._pass_builder())
        for function in self.get_defined_functions():
            builder = self._codegen._pass_builder()
            builder.getFunctionPassManager().run(function, builder)
        self._finalized = True


class Whole(Part):
    """A function that is called by its address, as machine code. Its name is this library's."""

    def finalize(self) -> None:
        self._link()
        # Code from other processes meets this in memory, and may use a helper's name otherwise.
        for function in self._final_module.functions:
            if not function.is_declaration and self.name not in function.name:
                function.linkage = "internal"
        builder = self._codegen._pass_builder(loop_vectorize=True)
        passes = builder.getModulePassManager()
        with _without_remarks():
            passes.run(self._final_module, builder)
        self.enable_object_caching()
        self._finalize_final_module()


@contextmanager
def _without_remarks() -> Iterator[None]:
    """LLVM tells the terminal of each loop that it cannot vectorize, and cannot be told not to."""
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2), "wb") as terminal:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
