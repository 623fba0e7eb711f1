"""How much work LLVM does on a function: little if it is only inlined, and all once it is whole.

numba would optimize every helper in full and make machine code of it, to be thrown away.
"""

from typing import Any

from llvmlite import binding, ir
from numba.core.callconv import RETCODE_NONE, RETCODE_OK
from numba.core.codegen import JITCodeLibrary
from numba.core.runtime import rtsys

_INTERLEAVE = '"llvm.loop.interleave.count", i32'
_STORE, _VOLATILE_STORE = "  store <8 x i32>", "  store volatile <8 x i32>"


class Part(JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, with its own helpers inlined and tidied."""

    can_fail = False
    has_users_code = False

    def add_ir_module(self, module: Any) -> None:
        ends = [block.terminator for each in module.functions for block in each.blocks]
        statuses = [end.return_value for end in ends if isinstance(end, ir.Ret)]
        self.can_fail |= any(status not in (RETCODE_OK, RETCODE_NONE) for status in statuses)
        # Inlined, numba's promise about the answer's address would be a note on every load.
        for function in module.functions:
            if "alwaysinline" in function.attributes:
                for argument in function.args:
                    argument.attributes.discard("noalias")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _link(self) -> None:
        # numba offers its allocator to every function, and nearly none calls it.
        libraries = dict.fromkeys(self._linking_libraries)
        if not any(each.name.startswith(("NRT", "nrt")) for each in self._final_module.functions):
            libraries.pop(rtsys.library, None)
        for library in libraries:
            self.has_users_code |= getattr(library, "has_users_code", False)
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)

    def finalize(self) -> None:
        self._link()
        passes = binding.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._codegen._pass_builder())
        self._finalized = True


def _with_whole_stores(module: Any) -> Any:
    """The module with its AVX2 stores volatile. Otherwise LLVM makes a choice between a new value
    and the old into a masked store, which is many times slower on AMD's processors."""
    changed = binding.parse_assembly(str(module).replace(_STORE, _VOLATILE_STORE))
    changed.name = module.name
    return changed


class Whole(Part):
    """A function that is called by its address, as machine code. Its name is this library's."""

    _final_module: Any

    def add_ir_module(self, module: Any) -> None:
        # LLVM keeps to 256 bits unless told, and llvmlite's own `add` refuses this attribute.
        for function in module.functions:
            if not function.is_declaration:
                set.add(function.attributes, '"prefer-vector-width"="512"')
        super().add_ir_module(module)

    def finalize(self) -> None:
        self._link()
        # Code from other processes meets this in memory, and may use a helper's name otherwise.
        for function in self._final_module.functions:
            if not function.is_declaration and self.name not in function.name:
                function.linkage = "internal"
        if self.has_users_code and (scalar := self._optimized_if_scalar()):
            self._final_module = scalar
        else:
            self._optimize(self._final_module)
        self._final_module = _with_whole_stores(self._final_module)
        self.enable_object_caching()
        self._finalize_final_module()

    def _optimize(self, module: Any) -> None:
        builder = self._codegen._pass_builder(loop_vectorize=True)
        # While it believes 64-bit sums as cheap as any, LLVM widens others, and halves the lanes.
        layout = module.data_layout
        module.data_layout = layout.replace("-n8:16:32:64", "-n8:16:32")
        builder.getModulePassManager().run(module, builder)
        module.data_layout = layout

    def _optimized_if_scalar(self) -> Any:
        """The optimized module, or None if all its loops can be vector code.

        LLVM tells the terminal whenever it cannot give a loop the width that was asked for. Asked
        to interleave the loop, it makes the same checks silently, and drops the hint if they pass.
        """
        asked = str(self._final_module).replace("llvm.loop.vectorize.width", "unused")
        module = binding.parse_assembly(asked.replace(f"{_INTERLEAVE} 1", f"{_INTERLEAVE} 2"))
        module.name = self._final_module.name
        self._optimize(module)
        return module if _INTERLEAVE in str(module) else None
