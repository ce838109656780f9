import pytest
from hypothesis import given
from hypothesis import strategies as st
from names import coverage

from mirgraph.ingest.disease_names import ALIASES, DiseaseNames
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.records import Descriptor, NameMapping
from mirgraph.ingest.user_tables import read_mapping

DESCRIPTORS = [
    Descriptor("Stomach Neoplasms", "D1", ["C04.588.1"], ["Gastric Cancer"]),
    Descriptor("Carcinoma, Squamous Cell", "D2", ["C04.557.1.1"], []),
    Descriptor("Alzheimer Disease", "D3", ["C10.1"], []),
    Descriptor("Hepatitis C", "D4", ["C01.1"], []),
    Descriptor("Syndrome", "D5", ["C23.550.288.1"], []),
    Descriptor("Kidney Diseases", "D6", ["C12.1"], []),
    Descriptor("Fibrosis", "D7", ["C23.550.1"], []),
    Descriptor("Alcoholic Neuropathy", "D8", ["C10.2"], []),
    Descriptor("Basal Cell Nevus Syndrome", "D9", ["C04.2"], ["Gorlin Syndrome", "Gorlin Goltz Syndrome"]),
    Descriptor("Focal Dermal Hypoplasia", "D10", ["C16.1"], ["Goltz Gorlin Syndrome"]),
]
NAMES = DiseaseNames(DESCRIPTORS)


@pytest.mark.parametrize(
    ("name", "ids", "method"),
    [
        ("d1", ["D1"], "heading"),
        ("GASTRIC cancer", ["D1"], "entry term"),
        ("Alzheimer\u2019s\u00a0disease [unspecific]", ["D3"], "same words"),
        ("Tumour of the Stomach", ["D1"], "same meaning"),
        ("Hepatitis C Virus Infection", ["D4"], "same meaning"),
        ("Carcinoma, Gastric", ["D1"], "contains its name"),
        ("Squamous Cell Carcinoma, Gastric", ["D1"], "contains its name"),
        ("Renal Fibrosis", ["D6"], "contains its name"),
        ("Hepatitis C-Associated Fibrosis", ["D7"], "contains its name"),
        ("Syndrome, Gorlin-Goltz", ["D9", "D10"], "same words"),
        *(
            (name, [], "unplaced")
            for name in (
                "Non-Alcoholic Neuropathy",
                "Meier-Gorlin Syndrome",
                "Feingold Syndrome",
                "Kidney Growth",
                "Alzhiemer Disease",
                "?",
            )
        ),
    ],
)
def test_rules(name, ids, method):
    found = NAMES.place(name)
    assert ([each.mesh_id for each in found.candidates], found.method) == (ids, method)
    assert found.narrower == (method == "contains its name")


@given(
    st.data(), st.sampled_from(DESCRIPTORS), st.sampled_from([" ", ", ", "-"]), st.sampled_from([str.upper, str.lower])
)
def test_a_heading_is_found_in_any_order_and_case(data, descriptor, separator, case):
    shuffled = data.draw(st.permutations(descriptor.name.replace(",", "").split()))
    assert NAMES.place(case(separator.join(shuffled))).candidates == [descriptor]


def test_a_misspelling_is_only_suggested():
    assert NAMES.near("Alzhiemer Disease")[0] == "Alzheimer Disease"


def test_a_users_mapping_overrides_every_rule():
    found = DiseaseNames(DESCRIPTORS, [NameMapping("cancer, gastric", "D7", True)]).place("Gastric Cancer")
    assert (found.candidates[0].name, found.method, found.narrower) == ("Fibrosis", "user's mapping", True)


def test_real_names(real):
    names = DiseaseNames(read_mesh(real / "sources/desc2024.gz").records)
    assert all(len(names.named(alias.target)) == 1 for alias in read_mapping(ALIASES).records)
    shares = coverage(real)
    assert shares["v3.2 rows in MeSH"] >= 0.97
    assert shares["of those, in agreement"] >= 0.97
    assert shares["v4.0 names in MeSH"] >= 0.80
    assert shares["v3.2 rows with an accession"] >= 0.99
