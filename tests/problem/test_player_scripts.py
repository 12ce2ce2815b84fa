from scratch_judge_gui import judge


def test_a_question_that_only_a_key_would_ask_does_not_take_the_input(build_project, tmp_path):
    project = build_project("""
        (list input) (list output)
        (script (flag) (add output (item input 1)))
        (script (when-key "space") (ask "Your own number?") (add input (answer)))
    """)
    (tmp_path / "1.in").write_text("7")
    (tmp_path / "1.out").write_text("7")
    assert [result.status for result in judge(project_file=project, test_folder=tmp_path)] == ["AC"]
