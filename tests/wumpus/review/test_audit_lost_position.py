"""The audit's hint for a bot that is not where it thinks it is."""

import pytest

import fogwalk


@pytest.mark.parametrize(("turn", "is_lost"), [("right", True), ("left", False)])
def test_errors_after_walking_into_a_known_wall_suggest_a_lost_position(turn, is_lost):
    class GoesNorth(fogwalk.Bot):
        steps = 0

        def act(self, percept):
            self.steps += 1
            return {1: turn, 2: "forward"}.get(self.steps, "climb")

        def notes(self):
            safe = [(0, 1), (1, 0)] + ([(0, 2), (1, 1), (2, 2)] if self.steps > 2 else [])
            return fogwalk.Notes({cell: ["safe"] for cell in safe})

    record = fogwalk.play("classic", GoesNorth, world=". . W\n. . .\n. . G", trace=True)
    assert ("left and right mixed up" in fogwalk.audit(record).unsound[0].why) == is_lost
