"""How the project was started and fed and where its output was read, in words that can be translated."""

from scratch_judge_gui.judging import Plan
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.io.plan import Start


def describe_plan(plan: Plan) -> str:
    sentences = [_start(plan.start), _feeding(plan), _reading(plan)]
    if plan.split == "tokens" and plan.input_into in ("list", "variables"):
        sentences.insert(2, tr("It goes in word by word."))
    if plan.scratch_run:
        sentences.append(tr("The rules of scratch-run hold."))
    return " ".join(filter(None, sentences))


def _start(start: Start) -> str:
    return {
        "flag": "",
        "key": tr("The project is started by the key “{name}”."),
        "click": tr("The project is started by a click on “{name}”."),
        "broadcast": tr("The project is started by the message “{name}”."),
        "backdrop": tr("The project is started by the backdrop “{name}”."),
        "stack": tr("The project is started by its only stack of blocks, in “{name}”."),
    }[start.by].format(name=start.name)


def _feeding(plan: Plan) -> str:
    if plan.input_into == "ask" and plan.split == "tokens":
        return tr("Each word of the input answers one of the project’s questions.")
    if len(plan.input_variables) == 1:
        return tr("The input goes into the variable “{name}”.", name=plan.input_name)
    return {
        "ask": tr("Each line of the input answers one of the project’s questions."),
        "list": tr("The input goes into the list “{name}”."),
        "variables": tr("The input goes into these variables: {name}."),
        "none": tr("The project takes no input."),
    }[plan.input_into].format(name=plan.input_name)


def _reading(plan: Plan) -> str:
    if len(plan.output_variables) == 1:
        return tr("The output is read from the variable “{name}”.", name=plan.output_name)
    return {
        "list": tr("The output is read from the list “{name}”."),
        "say": tr("The output is what the project says."),
        "last-say": tr("The output is the last thing that the project says."),
        "variables": tr("The output is read from these variables: {name}."),
    }[plan.output_from].format(name=plan.output_name)
