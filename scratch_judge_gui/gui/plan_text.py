"""How the project was fed and where its output was read, in words that can be translated."""

from PySide6.QtCore import QCoreApplication

from scratch_judge_gui.judging import Plan


def describe_plan(plan: Plan) -> str:
    feeding = {
        "ask": QCoreApplication.translate("Plan", "Each line of the input answers one of the project’s questions."),
        "list": QCoreApplication.translate("Plan", "The input goes into the list “{name}”."),
        "variables": QCoreApplication.translate("Plan", "The input goes into these variables: {name}."),
        "none": QCoreApplication.translate("Plan", "The project takes no input."),
    }[plan.input_into]
    reading = {
        "list": QCoreApplication.translate("Plan", "The output is read from the list “{name}”."),
        "say": QCoreApplication.translate("Plan", "The output is what the project says."),
        "last-say": QCoreApplication.translate("Plan", "The output is the last thing that the project says."),
        "variables": QCoreApplication.translate("Plan", "The output is read from these variables: {name}."),
    }[plan.output_from]
    return f"{feeding.format(name=plan.input_name)} {reading.format(name=plan.output_name)}"
