"""Everything the teacher can ask for. Menus and buttons share these, so they agree on what is possible."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from scratch_judge_gui.gui.widgets.buttons import ActionSet, fill_menu
from scratch_judge_gui.messages import tr


class Actions(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_project = self._add(tr("Open &Project…"), tr("Choose the Scratch project to judge"), "Ctrl+O")
        self.open_folder = self._add(tr("Open &Test Folder…"), tr("Choose the folder that holds your tests"), "Ctrl+T")
        self.open_zip = self._add(tr("Open Tests in a &Zip…"), tr("Choose a zip that holds your tests"), "Ctrl+Shift+T")
        self.new_assignment = self._add(tr("&New Assignment…"), tr("Make tests or a rubric"), "Ctrl+N")
        self.edit_assignment = self._add(
            tr("&Edit Assignment…"), tr("Make or change the tests and the rubric"), "Ctrl+E"
        )
        self.clear_recent = self._add(tr("&Clear This List"), tr("Forget the recent files; none is deleted"))
        self.close = self._add(tr("&Close"), tr("Go back to the start page"), "Ctrl+W")
        self.quit = self._add(tr("&Quit"), tr("Leave Scratch Judge"), "Ctrl+Q")
        self.run = self._add(tr("&Run"), tr("Judge the project on every test"), "F5", "Ctrl+R")
        self.stop = self._add(tr("&Stop"), tr("Stop judging, and keep the verdicts so far"), "Esc")
        self.next_failure = self._add(tr("&Next Failed Test"), tr("Select the next test that failed"), "F8")
        self.step_through = self._add(tr("Step T&hrough"), tr("See the selected test’s run, block by block"), "F7")
        self.play = self._add(tr("&Play It"), tr("Play the project yourself, with no test"), "F6")
        self.help = self._add(tr("&Manual"), tr("Read the manual"), "F1")
        self.about = self._add(tr("&About Scratch Judge"), tr("The version and the licence"))
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)


class ClassActions(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.new_class = add(tr("&Mark a Class…"), tr("Choose the zip of hand-ins"), "Ctrl+M")
        self.new_class_in_folder = add(tr("Mark a Class in a &Folder…"), tr("Choose the folder of hand-ins"))
        self.open_class = add(tr("Open a C&lass…"), tr("Open a class that you have marked before"), "Ctrl+Shift+O")
        self.example = add(tr("A whole class, with typical slips"), tr("Mark the example class"))
        self.hand_ins_zip = add(tr("&Hand-ins in a Zip or a File…"), tr("Choose the zip that you downloaded"))
        self.hand_ins_folder = add(tr("Hand-ins in a &Folder…"), tr("Choose the folder with the pupils’ projects"))
        self.problem_folder = add(tr("&Tests in a Folder…"), tr("Choose the folder of one assignment, or of several"))
        self.problem_zip = add(tr("Tests in a &Zip…"), tr("Choose a zip that holds your tests"))
        self.class_list = add(tr("A Class &List…"), tr("Choose a list of names, to see who handed in nothing"))

        self.mark = add(tr("Mark &Again"), tr("Read the tests again, and mark what has changed or is left"), "F5")
        self.stop = add(tr("&Stop"), tr("Stop, and keep the marks so far"), "Esc")
        self.matching = add(tr("&Matching…"), tr("See and correct which file is whose"), "Ctrl+Shift+M")
        self.edit_problem = add(tr("&Edit Assignment…"), tr("Change its tests or its rubric, and mark again"))
        self.learn = add(
            tr("&Learn from the Class…"), tr("Find inputs on which pupils who passed differ from your solution")
        )
        self.rename_problem = add(tr("Re&name This Assignment…"), tr("Change its name in the grid and the gradebook"))
        self.remove_problem = add(
            tr("Remo&ve This Assignment…"), tr("Take this assignment and its marks out of the class")
        )
        self.save_copy = add(
            tr("Save a &Copy of the Class…"), tr("One file with the hand-ins, the tests and the marks")
        )
        self.next_failure = add(tr("&Next Failed Test"), tr("Select the next test that failed"), "F8")
        self.next_review = add(tr("Next That Needs Your E&ye"), tr("Go to the judge’s next question to you"), "F4")
        self.mark_by_eye = add(tr("Next to Mar&k by Eye"), tr("Play the first hand-in that is pending"), "Shift+F4")
        self.afresh_point = add(tr("This &Test"), tr("Run the selected test again, though nothing has changed"))
        self.afresh_pupil = add(tr("This P&upil"), tr("Run all of this pupil’s tests again"))
        self.afresh_class = add(tr("The Whole &Class"), tr("Run every test of every pupil again"), "Ctrl+F5")
        self.step_through = add(tr("Step T&hrough"), tr("See the selected test’s run, block by block"), "F7")
        self.play = add(tr("&Play It"), tr("Play the selected pupil’s project"), "F6")
        self.show_marks = add(tr("&Marks"), tr("See the grid of marks"), "Ctrl+Shift+L")
        self.show_roles = add(tr("&Roles"), tr("See who plays each role in the pupils’ games"), "Ctrl+Shift+R")
        self.show_gallery = add(tr("&Gallery"), tr("See every pupil’s stage"), "Ctrl+Shift+G")
        self.show_by_eye = add(tr("By &Eye"), tr("Play and mark one project after another"), "Ctrl+Shift+E")
        self.similar = add(tr("Similar &Work…"), tr("See which hand-ins are unusually alike"))
        self.search = add(tr("&Find a Pupil"), tr("Search the names"), "Ctrl+F")
        self.sort = add(tr("S&ort by This Column"), tr("Sort by the selected column, or turn the order round"), "F9")

        self.undo = add(tr("&Undo"), tr("Take back your last change"), "Ctrl+Z")
        self.redo = add(tr("&Redo"), tr("Make the change again"), "Ctrl+Y", "Ctrl+Shift+Z")
        self.override = add(tr("Give Your Own &Score"), tr("Put your score in place of the judge’s"), "F2")
        self.overrule = add(
            tr("O&verrule This Cell"), tr("Turn this cell’s verdict round, or give it back to the judge"), "F3"
        )
        self.comment = add(tr("Write a &Comment"), tr("The pupil reads it on the feedback page"), "Shift+F2")
        self.correct_reading = add(
            tr("Correct the Rea&ding…"), tr("Say where this pupil’s answer is, or what their words mean"), "Ctrl+D"
        )
        self.secret = add(tr("Keep This &Test Secret"), tr("Feedback leaves out this test’s input and output"))
        self.secret.setCheckable(True)

        self.terms = add(tr("&Due Date and Weight…"), tr("Say when an assignment is due, and how much it counts"))
        self.changes = add(tr("What &Changed…"), tr("List the scores that are no longer those that you saw"))
        self.history = add(tr("This Pupil’s &History…"), tr("See one pupil’s whole term"), "Ctrl+H")
        self.late = add(tr("&Late"), tr("This hand-in came after the due date"))
        self.excused = add(tr("&Excused"), tr("Leave this assignment out of this pupil’s average"))
        self.merge = add(tr("&Merge with Another Row…"), tr("Make one row of two that are the same pupil"))
        self.place_files = add(tr("Place &Unmatched Files…"), tr("Give many files to their pupils at once"))
        self.watch = add(tr("&Watch a Folder…"), tr("Mark each project as soon as a pupil has saved it there"))
        self.reuse = add(tr("An &Assignment from Another Class…"), tr("Use its tests again in this class"))
        self.rename = add(tr("&Rename the Class…"), tr("Change the class’s name; its file keeps its own"))
        self.contest = add(tr("This Is a C&ontest"), tr("Show and export totals and ranks"))
        for action in (self.late, self.excused, self.contest):
            action.setCheckable(True)

        self.export = add(tr("&Export…"), tr("Save the gradebook for Excel, as XLSX or CSV"), "Ctrl+S")
        self.fill_in = add(
            tr("&Moodle or Canvas…"), tr("Fill in Moodle’s grading worksheet or Canvas’s gradebook"), "Ctrl+G"
        )
        self.feedback = add(tr("&Feedback…"), tr("Save a page for each pupil, to print or send"), "Ctrl+B")

    def adding_menu(self, parent: QWidget) -> QMenu:
        sources = [self.hand_ins_zip, self.hand_ins_folder, self.problem_folder, self.problem_zip, self.class_list]
        return fill_menu(QMenu(tr("A&dd"), parent), sources, [self.reuse])

    def afresh_menu(self, parent: QWidget) -> QMenu:
        return fill_menu(QMenu(tr("&Judge Afresh"), parent), [self.afresh_point, self.afresh_pupil, self.afresh_class])

    def menus(self, parent: QWidget) -> list[QMenu]:
        """Those of an open class."""
        own_word = [self.overrule, self.override, self.comment, self.correct_reading, self.secret]
        edit = fill_menu(QMenu(tr("&Edit"), parent), [self.undo, self.redo], own_word)
        view = fill_menu(
            QMenu(tr("&View"), parent),
            [self.show_marks, self.show_roles, self.show_gallery, self.show_by_eye, self.similar],
            [self.play, self.step_through],
            [self.next_review, self.mark_by_eye, self.next_failure, self.search, self.sort],
        )
        marking = fill_menu(
            QMenu(tr("&Class"), parent),
            [self.matching, self.place_files],
            [self.edit_problem, self.learn, self.rename_problem, self.remove_problem],
            [self.mark, self.stop],
            [self.rename, self.save_copy],
        )
        marking.insertMenu(self.matching, self.adding_menu(marking))
        marking.insertMenu(self.stop, self.afresh_menu(marking))
        handing_back = fill_menu(QMenu(tr("Hand &Back"), parent), [self.export, self.fill_in, self.feedback])
        term = fill_menu(
            QMenu(tr("&Term"), parent),
            [self.terms, self.changes],
            [self.history, self.late, self.excused, self.merge],
            [self.watch, self.contest],
        )
        return [edit, view, marking, term, handing_back]
