"""What a notebook shows of a record and of a review, in a real browser."""

from playwright.sync_api import expect

import fogwalk

HOSTILE = '<img src=x onerror="alert(1)">'
HALL = "fogwalk cave 1\n. . P G"


class Rash(fogwalk.Bot):
    def act(self, percept):
        print(HOSTILE)
        return "forward"

    def notes(self):
        return fogwalk.Notes({(1, 0): (HOSTILE,)}, {(2, 0): 0.25}, {(3, 0): HOSTILE}, text=HOSTILE)


def shown_step(page):
    return page.locator("b:visible", has_text="step ")


def test_a_record_steps_through_its_game_and_a_bots_words_stay_text(page):
    page.set_content(fogwalk.play("classic", Rash, world=HALL, trace=True)._repr_html_())
    expect(shown_step(page)).to_contain_text("the end")
    page.get_by_label("Step back").click()
    expect(shown_step(page)).to_have_text("step 1: breeze → forward")
    expect(page.locator("text:visible", has_text="25%")).to_have_count(1)
    assert page.inner_text("body").count(HOSTILE) == 2
    page.get_by_role("slider").press("Home")
    expect(shown_step(page)).to_have_text("step 0: nothing → forward")


def test_a_review_opens_on_the_worst_action(page):
    page.set_content(fogwalk.review(fogwalk.play("classic", Rash, world=HALL))._repr_html_())
    expect(shown_step(page)).to_have_text("step 1: breeze → forward")
    expect(page.get_by_role("listitem").first).to_contain_text("step 1, forward: blunder")


def test_a_long_game_stays_small_and_any_part_can_be_seen_whole():
    record = fogwalk.play("amazebot", "wall-follower", seed=1)
    assert record.steps > 300 and len(record._repr_html_()) < 3_000_000
    part = record.trace()[200:210]._repr_html_()
    assert all(f"step {number}:" in part for number in range(200, 210))
