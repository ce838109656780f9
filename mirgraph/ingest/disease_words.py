"""The words of disease names, and what they mean regardless of order, number and Latin or English form."""

import re
import unicodedata
from functools import cache

IGNORED = re.compile(r"\[unspecific\]|['\u2019]s\b|[\u0300-\u036f]")
WORD = re.compile(r"[^\W_]+\+?")
FILLERS = frozenset(["of", "the", "and", "type"])

# Model-labelled. Each group's first word stands for the others.
EQUIVALENTS = """
    neoplasm tumor tumour cancer malignancy, disease disorder, infection infectious, virus viral, childhood pediatric,
    ischemia ischemic, stomach gastric, liver hepatic, kidney renal, lung pulmonary, heart cardiac, brain cerebral,
    colon colonic, rectum rectal, pancreas pancreatic, prostate prostatic, ovary ovarian, esophagus esophageal,
    larynx laryngeal, mouth oral, skin cutaneous, uterus uterine, cervical cervix, testis testicular, penis penile,
    vulva vulvar, endometrium endometrial, intestine intestinal, muscle muscular, eye ocular, retina retinal,
    cornea corneal, gingiva gingival, cerebellum cerebellar, placenta placental, metabolism metabolic
"""
STANDS_FOR = {word: group.split()[0] for group in EQUIVALENTS.split(",") for word in group.split()}
BROADER = {
    "adenocarcinoma": {"carcinoma", "neoplasm"},
    "cystadenocarcinoma": {"adenocarcinoma", "carcinoma", "neoplasm"},
    "carcinoma": {"neoplasm"},
    "adenoma": {"neoplasm"},
}

# What a disease comes with or from is not what it is: "Asthma With Obesity", "Virus-Induced Asthma".
CIRCUMSTANCE = re.compile(r"\b(with|without|after|following|due to)\b.*|[^,]*\b(induced|associated|related)\b", re.I)
SUBTYPE = re.compile(r"\w*\d\w*|[ivx]+|[a-z]|subtype|variant")


def words(name: str) -> list[str]:
    """A name's words, without letter case, accents, punctuation and possessives."""
    return WORD.findall(IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()))


def word_key(name: str) -> str:
    """The same for all spellings and orders of the same words."""
    return " ".join(sorted(words(name))) or name


def concepts(name: str) -> list[str]:
    """A name's words in their standard forms. "Non" is joined to its word, so that it cannot be dropped from it."""
    joined = re.sub(r"\bnon ", "non", " ".join(words(name)))
    return [_standard(word) for word in joined.split() if word not in FILLERS]


def meaning(name: str) -> frozenset[str]:
    return frozenset(concepts(name))


def head(name: str) -> str:
    """The kind of thing that a name is: `carcinoma` in "Carcinoma, Gastric" and in "Gastric Carcinoma 2"."""
    parts = (part for segment in name.split(",") for part in re.split(r"(?i)\b(?:of|in)\b", segment))
    found = ([word for word in concepts(part) if not SUBTYPE.fullmatch(word)] for part in parts)
    return next(filter(None, found), [""])[-1]


@cache
def _standard(word: str) -> str:
    american = re.sub(r"^oe|(?<=[hkmplc])ae(?=[md])", "e", word)
    singular = re.sub(r"(?<=\w{3}[^siu])s$", "", re.sub(r"(?<=\w{3})ies$", "y", american))
    return STANDS_FOR.get(american, STANDS_FOR.get(singular, singular))
