"""Compiling a function that only compiled code calls.

numba optimises every function and makes machine code of it, then does both again inside each
function above it. A callee here stays LLVM code until its outermost caller is compiled.
"""

from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler


class CalleeCompiler(compiler.Compiler):
    """numba's compiler, without its last two steps."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _CalleeLibrary(self.state.targetctx.codegen(), "callee")
        self.state.library.enable_object_caching()


class _CalleeLibrary(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """numba would also build these passes for each function that is only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        module = self._final_module
        self._shared_module = module.clone()
        for shared in self._shared_module.functions:
            if not shared.is_declaration and shared.linkage == binding.Linkage.external:
                shared.linkage = "linkonce_odr"
        # What is left are the variables that numba sets after compiling.
        for function in module.functions:
            if not function.is_declaration:
                function.linkage = "internal"
        passes = binding.create_new_module_pass_manager()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, self._codegen._pass_builder())
