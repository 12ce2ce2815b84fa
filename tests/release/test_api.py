from tests.release.running import HERE, python


def test_a_script_for_the_first_releases_api_still_runs():
    assert python(HERE / "uses_the_api.py") == "The API is as documented.\n"
