"""`run` skips the frames of a long wait. It must end just as playing them one by one does."""

import pytest

from scratch_judge_gui.engine import snapshot

NOTE = "(add log (timer))"
PROGRAMS = {
    "alone": f"(script (flag) (wait 100.01) {NOTE} (wait (+ 30 (item log 1))) {NOTE})",
    "two": f"(script (flag) (wait 200) {NOTE}) (script (flag) (wait 0.7) (wait 90.05) {NOTE} (wait 3) {NOTE})",
    "beside speech": f'(script (flag) (wait 200) {NOTE}) (script (flag) (say-for "a" 70) {NOTE})',
    "beside a watcher": f"(script (flag) (wait 200) {NOTE}) (script (flag) (wait-until (> (timer) 80)) {NOTE})",
    "beside a hat": f'(script (flag) (wait 200) {NOTE}) (script (when-above "TIMER" 80) {NOTE})',
    "waited for": f'(script (flag) (broadcast-wait "a") {NOTE}) (script (when-receive "a") (wait 100))',
    "in warp": f"(define (nap) :warp (wait 200)) (script (flag) (nap) {NOTE})",
}


@pytest.mark.parametrize("turbo", [True, False])
@pytest.mark.parametrize("name", PROGRAMS)
def test_skipping_changes_nothing(machine_for, name, turbo):
    quick, slow = (machine_for(f"(list log) (sprite Cat {PROGRAMS[name]})", turbo=turbo) for _ in range(2))
    quick.green_flag()
    slow.green_flag()
    ending = quick.run(lambda: True)
    while slow.step_frame() is None:
        pass
    assert (snapshot(quick, ending, []), quick.steps) == (snapshot(slow, ending, []), slow.steps)


def test_a_day_takes_a_few_frames(machine_for):
    machine, looks = machine_for("(script (flag) (wait 86400))"), []
    machine.green_flag()
    assert machine.run(lambda: looks.append(1) is None) == "finished"
    assert machine.frames > 30 * 86400
    assert len(looks) < 100
