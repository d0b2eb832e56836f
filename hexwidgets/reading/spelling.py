"""Which languages could have a word. A wrong encoding makes words that none could."""

import re
from typing import NamedTuple

_VOWEL = "[aeiouyáéíóúàâãäåæèêëîïôöøüýąęěůőűăıāēīūėįųõ]"
_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
_NOT_CYRILLIC = f"^[ъьы]|{_CONSONANT}й|[аеиоуыэюя][ъьы]|{_CONSONANT}{{5}}"


class _Language(NamedTuple):
    region: str
    letters: str
    # Mostly where another language has the same byte: ñ comes before a vowel, and ń never does.
    never: str = "(?!)"


_LANGUAGES = {
    "German": _Language("west", "a-zäöüßé", "^ß"),
    "Dutch": _Language("west", "a-zéëïöü", "(?<![aeiou])[ëï]"),
    "French": _Language(
        "west",
        "a-zàâçéèêëîïôûüÿœ",
        "è(?![b-df-hj-np-tvz]+e|s$)|ç(?![aou])|œ(?!u)|(?<![aeou])[ëï]|^â|â(?![^aeiou]+e|[^aeiou]$)"
        "|î(?!t|n|ch)|ê(?![mtnvlc])|û(?![tlnr])",
    ),
    "Spanish": _Language("west", "a-záéíóúñü", f"ñ(?!{_VOWEL})|[aeou]á$"),
    "Catalan": _Language("west", "a-zàçéèíïòóúü", "[èò][aeiouk]|[aeo]è|[iur]è$|^è[^lrv]|ç[^aou]"),
    "Portuguese": _Language(
        "west", "a-záâãçéêíóôõú", "ã(?![oe]|s?$)|õ(?!e)|ç(?![aouãõáóú])|â(?![mn])|ê[bdgk]"
    ),
    "Italian": _Language("west", "a-zàèéìòù", "[àèìòù].|[aei]è"),
    "Swedish": _Language("west", "a-zåäöéü"),
    "Danish": _Language("west", "a-zæøåéü", f"{_VOWEL}æ|æ[aeiou]|[aeio]ø|[^aeiouy]{{2}}ø[aei]"),
    "Icelandic": _Language(
        "west", "a-záðéíóúýþæö", "(^|[oö]|[^ev]i)ð|.þ(?![óö])|þ[aeuý]|ý(?!r?$)|[^n]ý$|[aeiou]æ"
    ),
    "Estonian": _Language("west baltic", "a-zäöõüšž", "õ[sz]?$|[zy]õ|õz|[^aeiou]š[^aeiou]"),
    "Polish": _Language(
        "central", "a-ząćęłńóśźż", f"[ćńśź]{_VOWEL}|^[ąęń]|[b-cf-mp-t]ź|[ąę][aeiou]"
    ),
    "Czech": _Language(
        "central",
        "a-záčďéěíňóřšťúůýž",
        "ř[rlnsg]|^[^aeiouyáéěíý]+š[^aeiouáéěíť]|ň[eiéí]|^[ěůý]|[^aeiouáéěíýůt]ř[^aeiouáéěíýů]",
    ),
    "Slovak": _Language(
        "central",
        "a-záäčďéíĺľňóôŕšťúýž",
        "[ňľďť][eiéí]|^[^aeiouyáéí]+š[^aeiouáéíť]|[aeiou][ĺŕ]|[ĺŕ][aeiou]|[ĺŕ]$",
    ),
    "Hungarian": _Language("central", "a-záéíóöőúüű", "^ő[aeiou]"),
    "Croatian": _Language("central", "a-zčćđšž", "^[^aeiou][čć][^aeiou]|^[^aeiou]+š[^aeiou]"),
    "Romanian": _Language("central", "a-zăâîşţ", "ăo"),
    "Turkish": _Language("turkish", "a-zçğıöşüâî", "^ğ|[^aeıioöuü]ğ"),
    "Lithuanian": _Language("baltic", "a-ząčęėįšųūž", "[ąęįų].|[aeio]ė"),
    "Latvian": _Language("baltic", "a-zāčēģīķļņšūž", "[aeou][āēī]|[āēī][aeiou]"),
    "Russian": _Language("cyrillic", "а-яё", _NOT_CYRILLIC),
    "Ukrainian": _Language("cyrillic", "а-яёєіїґў", _NOT_CYRILLIC),
    "Serbian": _Language("cyrillic", "а-ик-шђјљњћџѓќѕ", _NOT_CYRILLIC),
    "Greek": _Language("greek", "α-ωάέήίόύώϊϋΐ", "ς.|σ$|[άέήίόύώ].*[άέήίόύώ]|[βγδζθκξπτφχψ]$"),
    "Hebrew": _Language("hebrew", "\u05d0-\u05ea", "[\u05da\u05dd\u05df\u05e3\u05e5]."),
    "Arabic": _Language("arabic", "\u0621-\u0652\u067e\u0686\u0698\u06a9\u06af", "\u0629."),
    "Chinese or Japanese": _Language("asian", "\u3005\u3041-\u30fc\u4e00-\u9fff"),
    "Korean": _Language("asian", "\uac00-\ud7a3"),
}


def languages_of(word: str, region: str) -> set[str]:
    """The languages of a region in which a run of letters and signs could be a word.

    >>> languages_of("Dvořák", "central"), languages_of("Dvoøák", "west")
    ({'Czech'}, set())
    """
    lower = word.replace("İ", "I").lower()
    # Greek marks the stress of every longer word, unless it is in capitals.
    unstressed = re.fullmatch("[Α-Ω]?[α-ω]{4,}", word)
    only_accents = re.fullmatch("[À-ž]{2,}", word) or re.search("[À-ž]{4}", word)
    if unstressed or only_accents or _has_odd_case(word):
        return set()
    return {
        name
        for name, language in _LANGUAGES.items()
        if region in language.region
        and re.fullmatch(f"[{language.letters}]+", lower)
        and not re.search(language.never, lower)
    }


def _has_odd_case(word: str) -> bool:
    """McDonald has a capital inside it, but hardly any name has an accented one there."""
    letters = word.replace("ß", "")
    if letters.isupper():
        return False
    inner_capital = any(letter.isupper() and not letter.isascii() for letter in letters[1:])
    return inner_capital or (letters[:1].islower() and letters[1:2].isupper())
