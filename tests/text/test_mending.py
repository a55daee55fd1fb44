import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.text.mending import mend, stitch
from sdgcount.text.tokens import tokenise


def words(text):
    return " ".join(tokenise([text.encode()]).words())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sustain-\nability", "sustainability"),
        ("SUSTAIN-\nABILITY", "sustainability"),
        ("decarboni-\nsation", "decarbonisation"),
        ("waste-\nwater", "wastewater"),
        ("waste-\nwater, or waste-water", "waste water or waste water"),
        ("kemam-\npanan", "kemampanan"),
        ("climate-\nrelated", "climate related"),
        ("non-\nrenewable", "non renewable"),
        ("Asia-\nPacific", "asia pacific"),
        ("CSR-\nRichtlinie", "csr richtlinie"),
        ("langkah-\nlangkah", "langkah langkah"),
        ("berbeza-\nbeza", "berbeza beza"),
        ("tumbuh-\ntumbuhan", "tumbuh tumbuhan"),
        ("pelabu-\nran", "pelaburan"),
        ("Unterneh-\nmen", "unternehmen"),
        ("pro-\nduction-\nrelated", "production related"),
        ("W\nater and\nA\nlong way, growth123", "water and a long way growth 123"),
        ("cli\u00admate", "climate"),
        ("cli\u00ad\nmate", "climate"),
        ("climate\u00ad\nrelated", "climate related"),
        ("climate\u00adrelated", "climate related"),
        ("eﬃcient eﬃ cient effi cient", "efficient efficient efficient"),
        ("oﬀ ence, high-\ncalibre, one-\nmetre", "offence high calibre one metre"),
        (
            "昀椀nance sta昀昀 e昀케cient Ra昀툀es educa琀椀on",
            "finance staff efficient raffles education",
        ),
        ("a琀琀en琀椀on to cu琀\ufffdng, 纪昀最", "attention to cutting 纪昀最"),
        ("childrenís ìclean waterî, workersí REITís", "children s clean water workers reit s"),
        ("el país, así, maní, París, così, Noël", "el país así maní parís così noël"),
        ("ûnance üood eocient staf of ìthe board", "finance flood efficient staff of the board"),
        ("für Zürich, août, staf ooce", "für zürich août staf ooce"),
        ("Sta\ufffd Diversity, staﬀ Health, staﬀ 2024", "staff diversity staff health staff 2024"),
        ("ü Water û staf", "ü water û staf"),
        ("staff training, staﬀ training", "staff training staff training"),
        ("identi\x1e ed in\x1f uence", "identified influence"),
        (
            "educaƟon sanita\ufffdon innova5on produc>on",
            "education sanitation innovation production",
        ),
        ("a\ufffden\ufffdon", "attention"),
        ("\uf0b7 at home \uf0b7water", "at home water"),
        ("Management16 water2 emissions¹", "management 16 water 2 emissions"),
        (
            "CO2 SDG13 UNSDG13 FY2024 ISO14001 tCO2e B40",
            "co2 sdg13 unsdg13 fy2024 iso14001 tco2e b40",
        ),
        ("water/energy site(s) info@example", "water energy site s info example"),
    ],
)
def test_words_after_mending(text, expected):
    assert words(mend(text)) == expected


def test_a_word_is_rejoined_across_pages():
    assert stitch("our sustain-\n", "able growth\n") == ("our sustainable\n", "growth\n")
    assert stitch("our climate-\n", "related risk\n") == ("our climate-\n", "related risk\n")


@given(
    st.lists(
        st.sampled_from(["clean", "staff", "off", "water", "a", "2024", "Nestlé", "fi"]),
        max_size=12,
    ),
    st.sampled_from([" ", "\n", ", ", ". "]),
)
def test_sound_text_keeps_its_letters(parts, separator):
    text = separator.join(parts)
    assert mend(text).replace(" ", "") == text.replace(" ", "")


@given(st.text() | st.text("ab-f i\n\u00ad\ufffdﬁ5"))
def test_any_text_can_be_mended(text):
    assert mend(text).count("\n") <= text.count("\n")
