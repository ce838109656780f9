import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.ingest.files import decode, whole_number


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\r\xa0\ufeff\0"), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_valid_utf8_is_never_read_as_anything_else(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *((cell, 17965831) for cell in ("17965831", "17965831.0", "17,965,831", "17.965.831,0", "1.7965831E+07")),
        *((cell, None) for cell in ("1.80E+07", "1.5", "1.25E+01", "-3", "n/a", "", "9" * 30)),
    ],
)
def test_identifiers_as_spreadsheets_write_them(cell, number):
    assert whole_number(cell) == number
