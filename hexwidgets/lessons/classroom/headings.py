"""What schools call their columns and their special rows, in the main European languages."""

import re
import unicodedata
from enum import Enum, auto

from hexwidgets.reading import name_key


class Holds(Enum):
    """What a column holds."""

    WHOLE_NAME = auto()
    NAME = auto()  # The whole name, or whichever half has no column of its own.
    GIVEN = auto()
    PARTICLE = auto()  # The "van der" of a Dutch name.
    FAMILY = auto()
    SECOND_FAMILY = auto()
    ID = auto()
    ROW_NUMBER_OR_ID = auto()
    EMAIL = auto()
    LOGIN = auto()
    ROLE = auto()


def heading_key(text: str) -> str:
    """The letters and digits of a heading, without case, accents or a remark in brackets.

    >>> heading_key(" PRÉNOM(S): ")
    'prenom'
    """
    bare = re.sub(r"\([^()]*\)", "", text[:80]).replace("º", "").replace("ı", "i")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name_key(bare))))


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(heading_key, words.split(",")))


_HEADINGS = {
    Holds.WHOLE_NAME: """
        student, students, student name, student names, student's name, name of student, pupil,
        pupils, pupil name, learner, learner name, participant, full name, student full name,
        display name, sortable name, first and last name, name and surname, last name first name,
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
    Holds.NAME: """
        name, names, Namen, nom, noms, nombre, nombres, nome, nomes, naam, namn, navn, nimi, név,
        nume, jméno, meno, ime, isim, имя, ім'я, име, όνομα""",
    Holds.GIVEN: """
        first name, first names, first, given name, given names, forename, forenames,
        student first name, student forename, pupil forename, pupil first name,
        legal first name, Vorname, Vornamen, Rufname, prénom, prénoms,
        nome próprio, primeiro nome, voornaam, roepnaam, imię, imiona, křestní jméno, krstné meno,
        förnamn, fornavn, etunimi, keresztnév, utónév, prenume, ad, adı, eesnimi, vardas, vārds""",
    Holds.FAMILY: """
        last name, last, surname, family name, student last name, student surname, legal last name,
        legal surname, pupil surname, pupil last name,
        Nachname, Familienname, Zuname, nom de famille, apellido, apellidos,
        primer apellido, apellido 1, apellido paterno, cognome, cognoms, apelido, sobrenome,
        último nome, achternaam, familienaam, nazwisko, příjmení, priezvisko, efternamn, efternavn,
        etternavn, sukunimi, vezetéknév, családnév, nume de familie, prezime, priimek, soyad,
        soyadı, perekonnanimi, pavardė, uzvārds, фамилия, прізвище, презиме, επώνυμο, επίθετο""",
    Holds.PARTICLE: "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels",
    Holds.SECOND_FAMILY: "segundo apellido, apellido 2, apellido materno",
    Holds.ID: """
        ID, SID, student ID, student number, student no, ID number, user ID, SIS user ID, SIS ID,
        pupil ID, identifier, admission number, candidate number, roll number, roll no, UPN,
        Matrikelnummer, Matrikelnr, ID-Nummer, Schülernummer, Schüler-ID, numéro d'identification,
        numéro étudiant, numéro d'étudiant, n° étudiant, matricule, INE, número de ID, matrícula,
        NIA, DNI, matricola, codice identificativo, número de identificação, número de aluno,
        leerlingnummer, studentnummer, numer ID, nr albumu, numer albumu, numer indeksu, UČO,
        osobní číslo, elevnummer, opiskelijanumero, azonosító, număr matricol, öğrenci no,
        индивидуальный номер, идентификатор, αριθμός μητρώου""",
    Holds.ROW_NUMBER_OR_ID: "no, nr, n°, №, number, Nummer, numéro, numer, číslo, номер",
    Holds.EMAIL: """
        email, email address, mail, student email, school email, E-Mail-Adresse, courriel,
        adresse de courriel, adresse e-mail, adresse mail, correo, correo electrónico,
        dirección de correo, dirección de correo electrónico, indirizzo email, endereço de email,
        e-mailadres, adres e-mail, e-mailová adresa, e-post, e-postadress, sähköposti,
        sähköpostiosoite, e-mail cím, e-posta, почта, эл. почта, электронная почта,
        адрес электронной почты, електронна пошта""",
    Holds.LOGIN: """
        login, login ID, SIS login ID, username, user, NetID, Anmeldename, Benutzername,
        identifiant, nom d'utilisateur, usuario, nombre de usuario, nome utente, nome de utilizador,
        nome de usuário, gebruikersnaam, nazwa użytkownika, uživatelské jméno, användarnamn,
        brugernavn, brukernavn, käyttäjätunnus, felhasználónév, kullanıcı adı, логин, логін""",
    Holds.ROLE: "role, roles, Rolle, Rollen, rol, ruolo, rola, роль",
}
HOLDS = {key: holds for holds, words in _HEADINGS.items() for key in _keys(words)}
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
STAFF = _keys("""
    teacher, non-editing teacher, editingteacher, instructor, TA, teaching assistant, reader,
    grader, observer, designer, manager, Lehrer, Lehrer/in, Lehrkraft, Trainer/in, enseignant,
    profesor, professor, docente, docent, nauczyciel, učitel, учитель, преподаватель""")
