import pytest

from rosters.drafts import check_lines, read_list_file
from rosters.readers.sheets import lines_of, write_sheet
from rosters.rules.models import Model
from rulekit.refusal import Illegal
from web.words import word

CLEAN = """Name,Copies,Points,SWC,Availability,WIP,Traits,Commander
Éclaireur,2,25,0.5,3,13,"camouflage, forward observer",
Cœur de fer,1,48,1.5,,14,"lieutenant, doctor, heavy infantry, Strategos 2",yes
"""
FRENCH = """Ma liste d'été;;;;;;;\r
;;;;;;;\r
Nom;Qté;Coût;CAP;DISP;VOL;Compétences;Commandant\r
Éclaireur;2;25;0,5;3;13;CD, Observateur d'artillerie;\r
Cœur de fer;1;48;1,5;T;14;Lieutenant / Médecin / ILO / Strategos N2;oui\r
Total;3;98;2,5;;;;\r
"""


def read(text, encoding="utf-8"):
    return check_lines(read_list_file(text.encode(encoding)).lines)


def test_a_french_spreadsheet_reads_like_a_clean_one():
    draft = read(FRENCH, "cp1252")
    assert draft == read(CLEAN)
    scout = Model("Éclaireur", 25, 0.5, availability=3, traits=("forward_observer", "camouflage"))
    traits = ("lieutenant", "doctor", "heavy_infantry")
    chief = Model("Cœur de fer", 48, 1.5, wip=14, traits=traits, strategos=2)
    assert (draft.models, draft.commander) == ([scout, scout, chief], 3)


def test_traits_may_be_columns_of_ticks_and_a_plus_is_a_bonus():
    draft = read("Name\tPts\tSWC\tHacker\tCube\nWeaver\t30\t+1\tx\tno")
    assert draft.models == [Model("Weaver", 30, swc_bonus=1, traits=("hacker",))]


def test_rows_with_no_header_start_with_name_points_and_swc():
    assert read("Hacker\t30\t0,5\nDoctor\t20").models == [
        Model("Hacker", 30, 0.5),
        Model("Doctor", 20),
    ]


@pytest.mark.parametrize("points", ["many", "1,000", "12.5", "-3", "1e999"])
def test_a_bad_number_is_quoted_and_the_other_rows_are_read(points):
    draft = read(f"Name;Points\nWeaver;{points}\nWalker;80")
    assert draft.models == [Model("Walker", 80)]
    assert f"Points: “{points}”" in draft.problems[0][0]


def test_whatever_is_left_out_is_named():
    sheet = read_list_file(b"Name,Points,Traits,Paint\nInfantry\nWeaver,30,flying,red")
    assert [word(note) for note in sheet.notes] == [
        "These columns were left out: Paint.",
        "Row 2 has only “Infantry”, and was left out.",
        "Row 3: “flying” was not understood.",
    ]


@pytest.mark.parametrize("data", [b"", b"Dear diary", b"Name,Points", b"\x89PNG\0\1", b'a,"1'])
def test_a_file_with_no_list_is_refused(data):
    with pytest.raises(Illegal):
        read_list_file(data)


def test_a_download_holds_no_formula_and_reads_back_the_same():
    models = [Model("=1+1", 10, traits=("lieutenant", "zoe_pi_well")), Model("'@a", 0, 1.5)]
    content = write_sheet(lines_of(models, 1))
    assert b"\n'=1+1," in content
    draft = check_lines(read_list_file(content).lines)
    assert (draft.models, draft.commander) == (models, 1)


def test_a_workbook_is_refused_with_the_way_out():
    with pytest.raises(Illegal) as refused:
        read_list_file(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    assert "Save it as CSV" in word(refused.value.rule)


@pytest.mark.parametrize(
    "text",
    [
        "Unit name,Qty,Unit cost,Total cost,SWC,Special skills\nMedic,2,20,40,1½,Doctor (+3)",
        "Nom de l’unité;Nb;Coût unitaire;Total;CAP;Traits\nMedic;2;20;40;1 ½;Médecin",
        "| Name | Qty | Pts | SWC | Traits |\n|:--|--:|---|---|---|\n|Medic|2|20|1.5|doctor|",
    ],
)
def test_unit_costs_halves_and_qualified_skills_are_read(text):
    assert read(text) == read("Name,Copies,Points,SWC,Traits\nMedic,2,20,1.5,doctor")
    assert read(text).models == [Model("Medic", 20, 1.5, traits=("doctor",))] * 2
