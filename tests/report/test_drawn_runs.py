import numpy as np
import pytest
from PIL import Image, ImageColor

from regretlab import load_results
from regretlab.core.errors import InputError
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.looks import looks_by_entry


def test_a_run_draws_the_dealt_look_and_the_shown_bound(toy, regretlab):
    toy.edit("rate: O(sqrt(n))", "at_most: 3 * good.level * sqrt(n)\n    shown_as: beta * sqrt(n)")
    toy.edit("bad.regret}", "good.regret * n}")
    toy.run()
    assert "at most β·√n" in (toy.out / "figures/README.md").read_text()
    figure = toy.out / "figures/toy.root.png"
    colour = looks_by_entry(Catalogue(toy.study))["toy.root"]["toy.growth"]["good.regret"][0]
    pixels = np.asarray(Image.open(figure).convert("RGB"), int)
    # Without the look, a control would be drawn in the controls' colour.
    for each, is_drawn in ((colour, True), ("#D55E00", False)):
        assert (np.abs(pixels - ImageColor.getrgb(each)).max(axis=2) < 20).any() == is_drawn

    assert regretlab("figures", "--study", toy.study, "--out", toy.out, "--bare").returncode == 0
    assert Image.open(figure).height < len(pixels)


def test_each_instance_has_a_colour_and_a_study_can_finish_a_figure(toy):
    worlds = ", ".join(f"{name}: {{use: {toy.module}.World, size: $n}}" for name in "abc")
    toy.edit(f"instance: {{use: {toy.module}.World, size: $n}}", f"instances: {{{worlds}}}")
    toy.edit("bad.regret}", "bad.regret, instances: c}\n    instances: [a, b]\n    columns: 1")
    toy.append(
        "    beside: [{label: y, curves: {c: bad.regret}, colours: {c: teal}, guide: O(n^2)}]"
    )
    toy.run()
    figure = load_results(toy.out).figure("toy.root")
    assert len({line.get_color() for line in figure.axes[0].lines[:3]}) == 3
    key = " ".join(text.get_text() for legend in figure.legends for text in legend.texts)
    assert all(each in key for each in ("on a, which decides", "on b:", "(on another instance, c)"))
    curve, guide = figure.axes[2].lines
    assert curve.get_color() == "teal"
    assert np.allclose(guide.get_ydata(), curve.get_ydata()[-1] * (guide.get_xdata() / 4096) ** 2)
    assert {axes.get_gridspec().ncols for axes in figure.axes} == {1}

    for old, new, message in [
        ("O(n^2)", "m", "guide: .*'m'"),
        ("teal", "teel", "'teel' is not a colour"),
        ("colours: {c", "colours: {d", "unknown curve 'd'"),
    ]:
        toy.edit(old, new)
        with pytest.raises(InputError, match=message):
            toy.prepare()
