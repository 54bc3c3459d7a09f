import numpy as np
from PIL import Image, ImageColor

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
