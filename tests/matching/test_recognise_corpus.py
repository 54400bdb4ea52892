import shutil

import pytest
from sqlalchemy import select

from wrangler_core.cli.main import run
from wrangler_core.database.model import data_table, mirror_table

NAME = "NLOG_GS_PUB_App 02a. Survey Report_NLW-GT-03_Final"


@pytest.mark.parametrize("workbook_first", [False, True])
def test_a_survey_from_its_pdf_and_its_workbook_is_one_survey(
    corpus, tmp_path, database_target, database, workbook_first
):
    share, wells = tmp_path / "share", tmp_path / "wells.csv"
    share.mkdir()
    shutil.copy(corpus / "documents/netherlands-nlog" / f"{NAME}.pdf", share)
    wells.write_text("UWI,Well name,Latitude,Longitude\nNLW-GT-03,NLW-GT-03,51.990694,4.239768\n")
    steps = [["catalog", share], ["load", corpus / "tables/netherlands-nlog" / f"{NAME}.xlsx", "--accept"]]
    for step in (*(steps[::-1] if workbook_first else steps), ["load", wells, "--accept"]):
        assert run([*map(str, step), "--db", str(database_target)]) == 0
    with database.read() as connection:
        surveys = connection.execute(select(data_table("dv_well_dir_srvy_hdr"))).all()
        stations = connection.execute(select(data_table("dv_well_dir_srvy_sta"))).all()
        held = connection.execute(select(mirror_table("dv_well_dir_srvy_sta"))).all()
    assert (len(surveys), len(stations), held) == (1, 125, [])
    last = max(stations, key=lambda station: station.md)
    assert (last.md, last.inclination, last.azimuth, last.tvd) == pytest.approx((2550, 29.7, 216.7, 2409.71), abs=0.005)
