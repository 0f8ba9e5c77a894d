import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import croupier
import croupier_engine
from croupier.catalogues import template, update
from croupier_engine.chat.message import phrase_of
from croupier_engine.chat.vocabulary import vocabulary
from croupier_engine.language.catalogues import LANGUAGES, catalogue, is_translated, placeholders
from croupier_engine.language.translator import Translator, tr, trn
from croupier_engine.language.words import RANK_WORDS, Rank

CORE = Path(croupier_engine.__file__).parent
PAGE = Path(croupier.__file__).parent / "play"
PACKAGES = [CORE, PAGE, *sorted(CORE.glob("games/[a-z]*/"))]


def messages(package, language):
    with (package / "locale" / f"{language}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_each_catalogue_translates_every_text_in_the_source_with_the_same_placeholders(package):
    texts = {message.id for message in template(package) if message.id}
    for language in LANGUAGES[1:]:
        found = messages(package, language)
        assert not {message.id for message in found} ^ texts, "./run texts brings it up to date"
        assert not [(language, message.id) for message in found if not is_translated(message)]
        for message in (it for it in found if not it.pluralizable):
            assert placeholders(message.string) == placeholders(message.id)
            ranks = {
                name: Rank("A") if name in ("rank", "other") else "" for name in placeholders(message.id)
            }
            message.string.format_map(ranks)  # fails on a form that there is not


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_vocabulary_has_a_word_for_every_number_to_a_hundred_and_for_every_rank(language):
    with Translator(language):
        words = vocabulary()
        shown = {rank: phrase_of(f"{Rank(rank):a}") for rank in RANK_WORDS}
    with Translator():
        english = vocabulary().numbers
    assert {rank: words.ranks[phrase] for rank, phrase in shown.items()} == {it: it for it in RANK_WORDS}
    own = {number for phrase, number in words.numbers.items() if language == "en" or phrase not in english}
    assert own | {6} >= set(range(1, 101))  # French writes six as English does
    assert english.items() <= words.numbers.items()


def test_a_package_brings_its_own_catalogues_and_what_they_lack_stays_in_english(tmp_path, monkeypatch):
    package = tmp_path / "darts_texts"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "texts.py").write_text(
        'tr("{name} throws."); tr("{name} misses."); tr("{name} wins."); tr("{name} rests.")\n'
        'trn("{count} dart", "{count} darts", 2)\n'
    )
    assert update(package) == dict.fromkeys(LANGUAGES[1:], 5)
    file = package / "locale" / "de.po"
    text = file.read_text().replace('[0] ""', '[0] "{count} Pfeil"').replace('[1] ""', '[1] "{count} Pfeile"')
    mistakes = {"misses": "{nmae} verfehlt.", "wins": "{name:plural} gewinnt."}
    for english, german in {"throws": "{name} wirft.", **mistakes}.items():
        text = text.replace(f'{english}."\nmsgstr ""', f'{english}."\nmsgstr "{german}"')
    file.write_text(text)
    assert update(package)["de"] == 2

    monkeypatch.syspath_prepend(tmp_path)
    assert catalogue("de", package.name).gettext("The house deals.") == "Das Haus gibt."
    with Translator("de", package.name):
        said = [tr(f"{{name}} {verb}.", name="Bo") for verb in ("throws", "misses", "wins", "rests")]
        counted = [trn("{count} dart", "{count} darts", count) for count in (1, 1000)]
    assert said == ["Bo wirft.", "Bo misses.", "Bo wins.", "Bo rests."]
    assert counted == ["1 Pfeil", "1.000 Pfeile"]


def test_babel_finds_every_text_of_the_page():
    """It would miss a `tr` among the values of another, or one in a template string."""
    source = "".join(path.read_text() for path in PAGE.rglob("*.js"))
    assert set(re.findall(r'\btr\(\s*"(.+?)"', source)) == {it.id for it in template(PAGE) if it.id}
