"""The headings that class lists have, in the languages that are known here."""

from enum import Enum, auto

from scratch_judge_gui.classroom.intake.words import spelling


class Heading(Enum):
    FULL = auto()
    NAME = auto()  # Beside a column of given names or of surnames, it is the other one.
    PUPIL = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    FAMILY_FIRST = auto()
    LOGIN = auto()
    OTHER = auto()


_HEADINGS = {
    Heading.FULL: "full name|student name|students name|pupil name|pupils name|learner name|name of student"
    "|name of pupil|student full name|display name|first and last name|name and surname|surname and name"
    "|last name first name|first name last name|surname forename|surname first name|surname given|last first"
    "|vollständiger name|name vorname|nom complet|nom prénom|nom et prénom|nombre completo|nombre y apellidos"
    "|apellidos y nombre|apellidos nombre|nome completo|cognome e nome|volledige naam|imię i nazwisko|nazwisko i imię"
    "|ad soyad|adı soyadı|nama lengkap|họ và tên|họ tên|фио|ф и о|піб|фамилия имя|фамилия и имя|ονοματεπώνυμο"
    "|姓名|学生姓名|學生姓名|氏名|성명|שם מלא|الاسم الكامل|اسم الطالب",
    Heading.NAME: "name|names|nom|nombre|nombres|nome|naam|namn|navn|nimi|név|nume|jméno|nama|tên|имя|ім я|όνομα|名前"
    "|名字|이름|שם|الاسم|नाम|ชื่อ",
    Heading.PUPIL: "student|students|pupil|pupils|learner|child|participant|contestant|schüler|schülerin|schüler in"
    "|élève|élèves|alumno|alumna|alumno a|estudiante|aluno|alunno|studente|leerling|elev|uczeń|ученик|học sinh|学生",
    Heading.GIVEN: "first name|first names|first|given name|given names|given|forename|forenames|legal forename"
    "|student first name|vorname|prénom|voornaam|förnamn|fornavn|etunimi|imię|ad|adı|prenume|名",
    Heading.MIDDLE: "tussenvoegsel|tên đệm",
    Heading.FAMILY: "last name|last|surname|family name|legal surname|student last name|nachname|familienname"
    "|nom de famille|apellido|apellidos|apellido s|sobrenome|apelido|cognome|achternaam|efternamn|etternavn|efternavn"
    "|sukunimi|nazwisko|příjmení|soyad|soyadı|фамилия|прізвище|επώνυμο",
    Heading.FAMILY_FIRST: "họ|họ đệm|họ lót|họ và tên đệm|họ và tên lót|姓|성",
    Heading.LOGIN: "id|student id|pupil id|id number|student number|user name|login|user id|email|email address|mail"
    "|benutzername|学号|學號|mã học sinh|sbd",
    Heading.OTHER: "no|nr|number|class|form|group|year|section|gender|sex|date of birth|dob|notes|klasse|classe|stt"
    "|lớp|班级|序号",
}


_BY_SPELLING = {spelling(text): heading for heading, texts in _HEADINGS.items() for text in texts.split("|")}


def heading_of(text: str) -> Heading | None:
    """A remark in brackets does not count."""
    return _BY_SPELLING.get(spelling(text)) or _BY_SPELLING.get(spelling(text.partition("(")[0]))
