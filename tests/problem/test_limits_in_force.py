from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, Limits

amounts = st.none() | st.integers(1, 5)
limits = st.builds(Limits, amounts, amounts, st.none() | st.booleans())


@given(limits, limits, limits, limits)
def test_each_limit_comes_from_the_first_source_that_gives_it(option, point, problem, usual):
    in_force = Limits.resolve(usual=usual, problem=problem, point=point, option=option)
    for name in ("time", "memory", "turbo"):
        expected = getattr(DEFAULT_LIMITS, name)
        for source in (usual, problem, point, option):
            if getattr(source, name) is not None:
                expected = getattr(source, name)
        assert getattr(in_force, name) == expected
