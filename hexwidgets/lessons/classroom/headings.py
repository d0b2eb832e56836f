"""The words that schools use for columns and special rows, in the main European languages."""

import re
import unicodedata
from typing import Literal

from hexwidgets.reading import name_key

# A "name" is whole, or whichever half has no column of its own. A "particle" is the "van der" of a
# Dutch name, and a "number" is either an ID or a place in the list. Moodle's "participant" number
# is no ID, as it differs from one assignment to the next.
NamePart = Literal["whole", "sortable", "name", "given", "family"]
Identifier = Literal["id", "number", "email", "login", "participant"]
ColumnKind = NamePart | Identifier | Literal["particle", "second family", "role"]


def heading_key(text: str) -> str:
    """Reduce a heading to its letters and digits, without case, accents or a remark in brackets.

    >>> heading_key(" PRÉNOM(S): ")
    'prenom'
    """
    bare = re.sub(r"\([^()]*\)", "", text[:80]).replace("º", "").replace("ı", "i")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name_key(bare))))


def has_word(text: str, keys: frozenset[str]) -> bool:
    """Whether any word of the text is in one of the lists below."""
    return not keys.isdisjoint(map(heading_key, text.split()))


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(heading_key, words.split(",")))


_HEADINGS: dict[ColumnKind, str] = {
    "whole": """
        student, students, student name, student names, student's name, name of student, pupil,
        pupils, pupil name, learner, learner name, participant, full name, student full name,
        display name, first and last name, name and surname, last name first name,
        first name last name, first name surname, surname first name, last first, Schüler,
        Schülerin, Schüler/in, Schüler:innen, Schülername, Studierende, Teilnehmer, Teilnehmer/in,
        vollständiger Name, Name Vorname, Vorname Nachname, Nachname Vorname, Vor- und Nachname,
        élève, élèves, étudiant, étudiants, nom complet, nom prénom, prénom nom, nom et prénom,
        nom de l'élève, alumno, alumna, alumno/a, alumnos, estudiante, estudiantes, nombre completo,
        nombre y apellidos, apellidos y nombre, apellidos y nombres, apellidos nombre,
        nombre del alumno, studente, studenti, alunno, alunni, nominativo, nome e cognome,
        cognome e nome, cognome nome, aluno, alunos, estudante, nome completo, nome do aluno,
        leerling, leerlingen, volledige naam, uczeń, uczniowie, imię i nazwisko, nazwisko i imię,
        žák, žiak, celé jméno, jméno a příjmení, příjmení a jméno, meno a priezvisko, elev, elever,
        fullständigt namn, fulde navn, fullt navn, oppilas, opiskelija, koko nimi, tanuló,
        teljes név, nume și prenume, nume complet, učenik, ime i prezime, ime in priimek, öğrenci,
        ad soyad, adı soyadı, ученик, учащийся, студент, ФИО, фамилия имя, фамилия и имя,
        полное имя, фамилия имя отчество, учень, ПІБ, μαθητής, ονοματεπώνυμο""",
    "sortable": "sortable name",
    "name": """
        name, names, Namen, nom, noms, nombre, nombres, nome, nomes, naam, namn, navn, nimi, név,
        nume, jméno, meno, ime, isim, имя, ім'я, име, όνομα""",
    "given": """
        first name, first names, first, given name, given names, forename, forenames,
        student first name, student forename, pupil forename, pupil first name,
        legal first name, student first, student first middle, Vorname, Vornamen, Rufname, prénom,
        prénoms, nome próprio, primeiro nome, voornaam, roepnaam, imię, imiona, křestní jméno, ad,
        krstné meno, förnamn, fornavn, etunimi, keresztnév, utónév, prenume, adı, eesnimi, vardas,
        vārds""",
    "family": """
        last name, last, surname, family name, student last name, student surname, legal last name,
        legal surname, pupil surname, pupil last name, student last,
        Nachname, Familienname, Zuname, nom de famille, apellido, apellidos,
        primer apellido, apellido 1, apellido paterno, cognome, cognoms, apelido, sobrenome,
        último nome, achternaam, familienaam, nazwisko, příjmení, priezvisko, efternamn, efternavn,
        etternavn, sukunimi, vezetéknév, családnév, nume de familie, prezime, priimek, soyad,
        soyadı, perekonnanimi, pavardė, uzvārds, фамилия, прізвище, презиме, επώνυμο, επίθετο""",
    "particle": "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels",
    "second family": "segundo apellido, apellido 2, apellido materno",
    "id": """
        ID, SID, student ID, student number, student no, ID number, user ID, SIS user ID, SIS ID,
        pupil ID, identifier, admission number, candidate number, roll number, roll no, UPN,
        Matrikelnummer, Matrikelnr, ID-Nummer, Schülernummer, Schüler-ID, numéro d'identification,
        numéro étudiant, numéro d'étudiant, n° étudiant, matricule, INE, número de ID, matrícula,
        NIA, DNI, matricola, codice identificativo, número de identificação, número de aluno,
        leerlingnummer, studentnummer, numer ID, nr albumu, numer albumu, numer indeksu, UČO,
        osobní číslo, elevnummer, opiskelijanumero, azonosító, număr matricol, öğrenci no,
        индивидуальный номер, идентификатор, αριθμός μητρώου, OrgDefinedId, Perm #""",
    "number": "no, nr, n°, №, number, Nummer, numéro, numer, číslo, номер",
    "email": """
        email, email address, mail, student email, school email, E-Mail-Adresse, courriel,
        adresse de courriel, adresse e-mail, adresse mail, correo, correo electrónico,
        dirección de correo, dirección de correo electrónico, indirizzo email, endereço de email,
        e-mailadres, adres e-mail, e-mailová adresa, e-post, e-postadress, sähköposti,
        sähköpostiosoite, e-mail cím, e-posta, почта, эл. почта, электронная почта,
        адрес электронной почты, електронна пошта""",
    "login": """
        login, login ID, SIS login ID, username, user, NetID, Anmeldename, Benutzername,
        identifiant, nom d'utilisateur, usuario, nombre de usuario, nome utente, nome de utilizador,
        nome de usuário, gebruikersnaam, nazwa użytkownika, uživatelské jméno, användarnamn,
        brugernavn, brukernavn, käyttäjätunnus, felhasználónév, kullanıcı adı, логин, логін""",
    "role": "role, roles, Rolle, Rollen, rol, ruolo, rola, роль",
}
KINDS = {key: kind for kind, words in _HEADINGS.items() for key in _keys(words)}
# Below the first line of a list of names, these are people.
ALSO_NAMES = _keys("ime, nimi, ad, adı, nom, meno, isim, nome, first, last")

POINTS_ROWS = _keys("""
    points possible, points, max points, maximum, out of, Punkte, mögliche Punkte,
    points possibles, puntos, puntos posibles, punti, pontos, punten, punkty, body, poäng, баллы""")
SUMMARY_ROWS = _keys("""
    date, due date, class average, average, overall average, mean, median, total, totals, sum,
    Datum, Durchschnitt, Kursdurchschnitt, Summe, Gesamt, moyenne, moyenne de la classe, fecha,
    media, promedio, media de la clase, data, totale, gemiddelde, totaal, średnia, razem, průměr,
    celkem, дата, среднее, итого, всего""")
CLASS_WORDS = _keys("""
    class, list, roster, period, year, group, section, form, grade, Klasse, Klassenliste, Kurs,
    classe, liste, clase, curso, grupo, lista, turma, klas, klasa, třída, класс, клас""")
# Unlike the words above, these are hardly ever part of a name.
TITLE_WORDS = _keys("""
    class, roster, students, pupils, math, maths, mathematics, geometry, algebra, Klasse,
    Klassenliste, Mathe, Mathematik, classe, élèves, clase, alumnos, turma, třída, класс""")
STATUS = _keys("""
    status, enrollment, enrollment status, enrolment status, enrollment state, registration status,
    reg status, student status, role, statut, estado, stato, situação, stav, статус""")
DROPPED = _keys("""
    dropped, drop, web drop, dropped out, withdrawn, withdrew, withdraw, left, unenrolled, inactive,
    not enrolled, deleted, abgemeldet, ausgetreten, désinscrit, baja, ritirato, uitgeschreven""")
YES = _keys("yes, y, x, true, ja, oui, sí")
PARTICIPANT = _keys("""
    participant, Teilnehmer/in, participante, partecipante, deelnemer, uczestnik, účastník,
    deltagare, deltager, deltaker, osallistuja, résztvevő, sodelujoči, участник, учасник""")
PERCENTAGE = _keys("""
    percentage, Prozent, Prozentsatz, pourcentage, porcentaje, percentuale, percentagem, procent,
    porcentagem, percentatge, procenta, procentowa, prosent, százalék, процент, проценты""")
LETTER = _keys("letter, Note, Noten, Notenstufe, lettre, letra, lettera, lletra, bokstav, буква")
FEEDBACK = _keys("""
    feedback, Kommentar, commentaire, commentaires, retroalimentación, retroacció, comentarios,
    comentários, commento, commenti, komentář, komentarz, zwrotna, palaute, отзыв, отзыва""")
STAFF = _keys("""
    teacher, non-editing teacher, editingteacher, instructor, TA, teaching assistant, reader,
    grader, observer, designer, manager, Lehrer, Lehrer/in, Lehrkraft, Trainer/in, enseignant,
    profesor, professor, docente, docent, nauczyciel, učitel, учитель, преподаватель""")
