"""Every name of numba's and llvmlite's that we use and that they do not promise to keep.

Each is declared with the feature that needs it. If one has gone, or takes other arguments, that
feature is off: the numbers stay the same but for rounding, and take longer.
"""

import enum
import functools
import inspect
import itertools
import pkgutil
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import binding
from numba import types

from regretlab.core.interpreter import collector_paused, with_roomy_stack


class Feature(enum.Flag):
    PARTS = enum.auto()
    """Objects in compiled code. Without it loops are interpreted, and call compiled functions."""
    ARITHMETIC = enum.auto()
    """Python's arithmetic in users' compiled code. Without it their code is interpreted."""
    CACHE = enum.auto()
    """Machine code on disk. Without it each process compiles."""
    CALLEES = enum.auto()
    """Optimising a function only inside its outermost caller. Without it compiling is slower."""
    SHARING = enum.auto()
    """One copy of a large function. Without it each caller compiles its own."""
    UNCOUNTED = enum.auto()
    """Functions without reference counts. Without it they keep them."""
    LANES = enum.auto()
    """Entrywise functions in one pass. Without it they make arrays, and sums round differently."""


class Internal(NamedTuple):
    features: Feature
    owner: str
    name: str
    arguments: int | None = None
    """How many are passed by position, `self` included."""

    def is_present(self) -> bool:
        try:
            owner = pkgutil.resolve_name(self.owner)
            if self.arguments is not None:
                inspect.signature(getattr(owner, self.name)).bind(*range(self.arguments))
        except (ImportError, AttributeError, TypeError, ValueError):
            return False
        # The attributes of an object show in its constructor, so none has to be made.
        codes = (getattr(base.__init__, "__code__", None) for base in getattr(owner, "__mro__", ()))
        names = (name for code in codes if code for name in code.co_names + code.co_consts)
        return hasattr(owner, self.name) or self.name in names


INTERNALS: list[Internal] = []
MISSING: list[Internal] = []


def has(feature: Feature) -> bool:
    return not any(feature in internal.features for internal in MISSING)


def _use(features: Feature, path: str, *attributes: str, **methods: int) -> Any:
    """What `path` names, in full or under numba.core, or `object` if it has gone.

    The members that we use follow, and each method has its number of arguments.
    """
    is_whole = path.startswith(("llvmlite.", "numba."))
    module, _, name = (path if is_whole else f"numba.core.{path}").rpartition(".")
    whole = Internal(features, f"{module}:", name)
    members = dict.fromkeys(attributes) | methods
    used = [whole, *(Internal(features, f"{module}:{name}", *each) for each in members.items())]
    INTERNALS.extend(used)
    MISSING.extend(internal for internal in used if not internal.is_present())
    return object if whole in MISSING else pkgutil.resolve_name(f"{module}:{name}")


PARTS, ARITHMETIC, CACHE, CALLEES, SHARING, UNCOUNTED, LANES = Feature

AbstractTemplate: Any = _use(PARTS | SHARING, "typing.templates.AbstractTemplate")
AttributeTemplate: Any = _use(PARTS, "typing.templates.AttributeTemplate", "generic_resolve")
Conversion = _use(PARTS, "typeconv.Conversion", "unsafe")
Rewrite: Any = _use(PARTS, "rewrites.Rewrite", match=5)
SetAttr = _use(PARTS, "ir.SetAttr", "target", "attr", "value")
impl_ret_borrowed = _use(PARTS, "imputils.impl_ret_borrowed")
register_rewrite = _use(PARTS, "rewrites.register_rewrite")
alloca_once = _use(PARTS, "cgutils.alloca_once")
create_struct_proxy = _use(PARTS | LANES, "cgutils.create_struct_proxy")
for_range = _use(PARTS, "cgutils.for_range")
gep_inbounds = _use(PARTS, "cgutils.gep_inbounds")
get_or_insert_function = _use(PARTS | SHARING, "cgutils.get_or_insert_function")
voidptr_t = _use(PARTS, "cgutils.voidptr_t")
_use(PARTS, "cgutils.ValueStructProxy", _getvalue=1)
_use(PARTS, "ir.Block", find_insts=2)
_use(PARTS, "types.Dispatcher", get_call_type=4)
_use(PARTS, "types.BoundFunction")
_use(PARTS, "typing.Signature", as_method=1)
_use(PARTS, "typing.Context", can_convert=3)
_use(PARTS, "runtime.context.NRTContext", allocate_unchecked=3, free=3, incref=4, decref=4)
_use(PARTS, "cpu.CPUContext", "nrt", get_function=3, get_env_manager=2, get_value_type=2)
_use(PARTS, "cpu.CPUContext", get_abi_sizeof=2, add_linking_libs=2)
_use(PARTS, "cpu.CPUContext", get_python_api=2, insert_const_string=3)
_use(PARTS, "pythonapi.PythonAPI", to_native_value=3, decref=2)
_use(PARTS, "pythonapi.PythonAPI", object_getitem=3, call_method=3, call_function_objargs=3)
_use(PARTS, "pythonapi.PythonAPI", from_native_value=4, serialize_object=2, unserialize=2)
_use(PARTS, "pythonapi.PythonAPI", nrt_meminfo_new_from_pyobject=3)
BITGEN_MEMBERS = ("state", "fnptr_next_uint64", "fnptr_next_uint32", "fnptr_next_double")
"""numba's names for the first members of NumPy's `bitgen_t`, in their order there."""
BIT_GENERATOR = types.NumPyRandomBitGeneratorType("bit_generator")
_GENERATORS = "numba.np.random.generator_core"
_use(PARTS, f"{_GENERATORS}.NumPyRngBitGeneratorModel", *BITGEN_MEMBERS, "state_address", "parent")
_use(PARTS, f"{_GENERATORS}.NumPyRandomGeneratorTypeModel", "bit_generator", "meminfo", "parent")

_LOWERING = ARITHMETIC | CALLEES
Compiler: Any = _use(_LOWERING, "compiler.Compiler", "state", define_pipelines=1)
Lower: Any = _use(_LOWERING, "lowering.Lower", typeof=2)
_NativeLowering: Any = _use(_LOWERING, "typed_passes.NativeLowering", "_name", "lowering_class")
_register_pass = _use(_LOWERING, "compiler_machinery.register_pass")
_use(_LOWERING, "compiler_machinery.PassManager", "passes", finalize=1)

_use(ARITHMETIC, "lowering.Lower", lower_expr=3, loadvar=2, return_exception=4)
_use(ARITHMETIC, "types.Function", "typing_key")
_use(ARITHMETIC, "cpu.CPUContext", cast=5)
_use(ARITHMETIC, "llvmlite.ir.Module", declare_intrinsic=4)

NullCache: Any = _use(CACHE, "caching.NullCache", load_overload=3, save_overload=3)
_Result = _use(CACHE, "compiler.CompileResult", "codegen", "reload_init", _reduce=1, _rebuild=10)
_use(CACHE, "compiler.CompileResult", "metadata", _replace=1)
_Identity = _use(CACHE, "bytecode.FunctionIdentity", "_unique_ids")
_runtime = _use(CACHE, "runtime.rtsys", initialize=1)
_dumps = _use(CACHE, "serialize.dumps")
_use(CACHE, "dispatcher.Dispatcher", "_cache")
_use(CACHE, "environment.Environment", "consts")
_use(CACHE, "codegen.JITCPUCodegen", magic_tuple=1)
_use(CACHE, "codegen.JITCodeLibrary", "has_dynamic_globals")
_use(CACHE | SHARING, "codegen.JITCodeLibrary", "_reload_init")
_use(CACHE | CALLEES, "cpu.CPUContext", codegen=1)

_Dispatcher: Any = _use(CALLEES, "registry.CPUDispatcher", "_numba_type_", "targetoptions")
_Library: Any = _use(
    CALLEES, "codegen.JITCodeLibrary", "_codegen", "_final_module", "_shared_module"
)
_use(CALLEES, "runtime.context.NRTContext", get_meminfos=4)
_use(CALLEES, "compiler.Compiler", compile_extra=2)
_use(CALLEES, "lowering.Lower", lower=1, lower_block=2, delvar=2)
_use(CALLEES, "base.BaseContext", "nrt", "enable_nrt", "data_model_manager")
_use(CALLEES, "datamodel.models.DataModel", contains_nrt_meminfo=1, has_nrt_meminfo=1)
_use(CALLEES, "datamodel.models.DataModel", get_nrt_meminfo=3, traverse=2)
_use(CALLEES, "codegen.JITCodeLibrary", _optimize_functions=2, _optimize_final_module=1)
_use(CALLEES, "codegen.JITCodeLibrary", __init__=3, enable_object_caching=1)
_use(CALLEES, "codegen.JITCPUCodegen", _function_pass_manager=1, _pass_builder=1)
_use(CALLEES, "cpu.CPUTargetOptions", "no_cpython_wrapper", "no_cfunc_wrapper")
_use(CALLEES, "llvmlite.binding.ModulePassManager", add_global_dead_code_eliminate_pass=1)

infer_global = _use(SHARING, "typing.templates.infer_global")
_use(SHARING, "cpu.CPUContext", "active_code_library", "call_conv")
_use(SHARING, "callconv.CPUCallConv", get_function_type=3, call_function=6)
_use(SHARING, "callconv.CPUCallConv", return_status_propagate=3)
_use(SHARING, "codegen.JITCodeLibrary", get_pointer_to_function=2)
_use(SHARING, "funcdesc.FunctionDescriptor", "llvm_func_name")

_use(UNCOUNTED, "cpu.CPUTargetOptions", "_nrt")

_use(LANES, "cpu.CPUContext", "call_conv", cast=5, make_tuple=4, get_dummy_value=1)
_use(LANES, "callconv.CPUCallConv", return_user_exc=4)

WITHOUT_COUNTS = {"_nrt": False} if has(UNCOUNTED) else {}
WITHOUT_C_ENTRY = {"no_cfunc_wrapper": True} if has(CALLEES) else {}
WITHOUT_PYTHON_ENTRY = {"no_cpython_wrapper": True} if has(CALLEES) else {}


def value_of(struct: Any) -> Any:
    return struct._getvalue()


@functools.cache
def with_lowering(compiler: Any, lower: type) -> type:
    """`compiler`, with `lower` to turn typed code into LLVM code."""

    @_register_pass(mutates_CFG=True, analysis_only=False)
    class Lowering(_NativeLowering):
        _name = f"regretlab_{compiler.__name__}{lower.__name__}"
        lowering_class = lower

    class Changed(compiler):
        def define_pipelines(self) -> list[Any]:
            (pipeline,) = super().define_pipelines()
            place = [step for step, _ in pipeline.passes].index(_NativeLowering)
            pipeline.passes[place] = (Lowering, "lowering")
            pipeline.finalize()
            return [pipeline]

    return Changed


def set_cache(wrapper: Any, cache: Any) -> None:
    wrapper._cache = cache


def number_functions_uniquely() -> None:
    """numba tells closures of one name apart by a counter, which starts at 1 in each process.

    The cache links code from several processes together, so their counters must not overlap.
    """
    _Identity._unique_ids = itertools.count(secrets.randbits(60))


def pickled(result: Any) -> bytes:
    *parts, environments = result._reduce()
    # Loading one imports a module of numba's, and built-in code needs none that is empty.
    parts.append([environment for environment in environments if environment.consts])
    return bytes(_dumps(parts))


def rebuilt(context: Any, parts: list[Any]) -> Any:
    # numba's own cache loads its whole compiler here, which takes longer than a small solve.
    _runtime.initialize(context)
    result = _Result._rebuild(context, *parts)
    # numba forgets what must run before this code loads. Callers built on it need that too.
    for step in result.reload_init:
        run_before_loading(result.library, step)
    return result


def reusable(result: Any) -> Any:
    """`result` for a second dispatcher, which would refuse the first one's timings."""
    return result._replace(metadata=None)


def run_before_loading(library: Any, step: Callable[[], None]) -> None:
    """Have a process call `step` before it loads `library` from the cache."""
    library._reload_init.add(step)


class TwinnedDispatcher(_Dispatcher):
    """A function for which compiled callers get `twin`."""

    twin: Any

    @property
    def _numba_type_(self) -> Any:
        return self.twin._numba_type_


class _EntryLibrary(_Library):
    """Callers link its code as it was before the whole was optimised, since they do that again."""

    def _optimize_functions(self, module: Any) -> None:
        """numba would also run these passes on each declaration, and on the way in from Python."""
        module.data_layout = self._final_module.data_layout
        for function in () if module.name == "wrapper" else module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for shared in self._shared_module.functions:
            if not shared.is_declaration and shared.linkage == binding.Linkage.external:
                shared.linkage = "linkonce_odr"
        self.finish()

    def finish(self) -> None:
        super()._optimize_final_module()


class _CalleeLibrary(_EntryLibrary):
    def finish(self) -> None:
        """Keep only the variables that numba sets after compiling."""
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "internal"
        passes = binding.create_new_module_pass_manager()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(self._final_module, self._codegen._pass_builder())


class EntryCompiler(Compiler):
    """numba's compiler, for a function that Python calls."""

    library_class: type = _EntryLibrary

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = self.library_class(self.state.targetctx.codegen(), "regretlab")
        self.state.library.enable_object_caching()

    @with_roomy_stack
    def compile_extra(self, function: Any) -> Any:
        with collector_paused():
            return super().compile_extra(function)


class CalleeCompiler(EntryCompiler):
    """numba's compiler without its last two steps, for a function that only compiled code calls.

    numba optimises every function and makes machine code of it, then does both again inside each
    function above it. A callee here stays LLVM code until its outermost caller is compiled.
    """

    library_class = _CalleeLibrary
