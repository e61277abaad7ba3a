import re
from xml.etree import ElementTree

import pytest

from fogwalk import play
from fogwalk.catalog import rule_names
from fogwalk.core.drawing.svg import draw_svg
from fogwalk.core.grid import Size
from fogwalk.core.scene import Scene

SVG = "{http://www.w3.org/2000/svg}"


def uses(picture):
    return [
        (use.get("href"), use.get("x"), use.get("y"))
        for use in ElementTree.fromstring(picture).iter(f"{SVG}use")
    ]


@pytest.mark.parametrize("rules", rule_names())
def test_records_and_worlds_draw_themselves_with_all_the_symbols_that_they_use(rules):
    record = play(rules, "nick" if rules == "race" else "random", seed=1)
    for picture in record._repr_svg_(), record.world._repr_svg_():
        defined = {f"#{name}" for name in re.findall(r'<symbol id="(.+?)"', picture)}
        assert {href for href, _, _ in uses(picture)} == defined != set()


def test_north_is_up_and_a_theme_has_its_own_artwork():
    scene = Scene(Size(2, 2), {(0, 0): ("gold",), (1, 1): ("pit",)})
    assert uses(draw_svg(scene)) == [("#art-gold", "12", "112"), ("#art-pit", "112", "12")]
    assert [href for href, _, _ in uses(draw_svg(scene, "office"))] == ["#art-office-gold", "#art-office-pit"]


def test_words_stay_text():
    scene = Scene(Size(2, 1), {(0, 0): ("<script>",)}, status={"name": "</title><script>\0"})
    picture = ElementTree.fromstring(draw_svg(scene))
    assert picture.find(f"{SVG}text").text == "<"
    assert "</title><script>" in picture.find(f"{SVG}title").text
