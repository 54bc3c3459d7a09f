"""What `extends` means for an experiment and for a claim, as they are written."""

from typing import Any

from regretlab.pipeline.study.plan import CHECK_KINDS


def extended_experiment(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    # The base's other scales describe the base's sweep.
    dropped = {"smoke", "paper"} if "sweep" in own else set()
    if own.keys() & {"instance", "instances"}:
        dropped |= {"instance", "instances"} - own.keys()
    merged = {key: value for key, value in base.items() if key not in dropped} | own
    for key in ("let", "algorithms", "instances"):
        if isinstance(base.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = base[key] | own[key]
    own_variables = own["let"] if isinstance(own.get("let"), dict) else {}
    for scale in {"smoke", "paper"} - own.keys():
        # What the extension sets holds at every scale.
        if isinstance(inherited := merged.get(scale), dict) and isinstance(
            let := inherited.get("let", {}), dict
        ):
            kept = {key: value for key, value in inherited.items() if key not in own}
            merged[scale] = kept | {"let": {k: v for k, v in let.items() if k not in own_variables}}
    return merged


def extended_claim(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """An extension is not a headline, a finding or open just because its base is."""
    dropped = {
        "tags",
        "finding",
        "open",
        *([*CHECK_KINDS, "shown_as"] if own.keys() & CHECK_KINDS else []),
    }
    return {key: value for key, value in base.items() if key not in dropped} | own
