"""The tools that check claims about seismic surveys."""

import threading
from pathlib import Path
from typing import Any, Literal

from mcp.server import MCPServer

from tieout import seismic
from tieout.ingest.seismic.claims.lines import ValidationType
from tieout.ingest.seismic.limits import MOST_VALUES
from tieout.ingest.seismic.statistics import UNDERSTOOD
from tieout.mcp._tools import read_only_tool


def register(server: MCPServer, project: Path) -> None:
    """Add the tools, and get ready for the first call in the background."""
    threading.Thread(target=seismic.warm_up, kwargs={"project": project}, daemon=True).start()
    tool = read_only_tool(server, statistics=UNDERSTOOD, most=str(MOST_VALUES))

    @tool
    async def list_surveys(contains: str = "", limit: int = 100, offset: int = 0) -> dict[str, Any]:
        """List the seismic surveys (VDS and SEG-Y files) that can be checked.

        Call this when you do not know a survey's exact `survey_id`. `contains` keeps the ids that hold that text, in
        any case. `total` counts all that match; page through them with `offset`.
        """
        return await seismic.list_surveys(contains, limit, offset, project=project)

    @tool
    async def validate_vds_metadata(
        survey_id: str, claimed_metadata: dict[str, Any] | None = None, validation_type: ValidationType = "all"
    ) -> dict[str, Any]:
        """Check claims about a seismic survey against its file's own metadata, and get the corrections.

        Call this before you state a survey's coordinate system, sample interval, dimensions, acquisition, processing
        history or origin. To look before you claim, use validation_type "discover" with no claims: it returns what
        the file states. The other types only say where to look first, so "all" always works.

        `claimed_metadata` maps keys to values, in any spelling and unit, and may be nested:
        {"sample_interval": "4 ms", "crs": "EPSG:23031", "inline_range": "101-634", "migration": "Kirchhoff PSTM",
        "dimensions": {"Crossline": {"min": 1, "count": 200}}}. Other keys, or your own words for them:
        - sampling: sample_count, time_range, record_length, nyquist, domain, sample_format, byte_order
        - grid: crossline_range, inline_step, total_traces, bin_size, inline_azimuth, origin, x_range, survey_type
        - derived: covered_area, latitude_range, longitude_range, {"point": {"inline": 1, "crossline": 1, "x": 5}}
        - coordinates: epsg_code, datum, ellipsoid, projection, utm_zone, hemisphere, crs_unit, state_plane_zone
        - acquisition: client, contractor, area, vessel, acquisition_date, source_type, shot_interval, fold
        - processing: processor, processing_steps, processing_sequence (in order), low_cut, polarity, phase, data_type
        - header: software, header_date, coordinate_scalar, inline_byte, first_step, mute_angle, or a card's own label
        - import: input_file_name, input_file_size, import_time
        Every `attribute` that "discover" returns with no `label` is a key too.

        Each value gets PASS (the file states it), FAIL (the file states `actual_value`: use that) or NOT_FOUND (the
        file is silent or the claim was not understood: do not state it as fact). `evidence` says where in the file.
        A call holds at most <most> values.
        """
        return await seismic.validate_vds_metadata(survey_id, claimed_metadata, validation_type, project=project)

    @tool
    async def validate_extracted_statistics(
        survey_id: str,
        section_type: Literal["inline", "crossline", "timeslice"],
        section_number: float,
        claimed_statistics: dict[str, Any],
        tolerance: float = 0.05,
    ) -> dict[str, Any]:
        """Recompute the amplitude statistics of one section of a survey, and compare claimed figures with them.

        Call this before you quote any amplitude figure. `section_number` is the line's number, or the slice's time or
        depth in the unit of the sample axis; it is never an index. The keys of `claimed_statistics` are
        <statistics>, as in {"max": 2487.3, "mean": 12.4, "p90": 1100}. `tolerance` is a share of the true figure, and
        a count must be exact. `actual_statistics` has the true figures, even with no claims.
        """
        return await seismic.validate_extracted_statistics(
            survey_id, section_type, section_number, claimed_statistics, tolerance, project=project
        )

    @tool
    async def verify_spatial_coordinates(survey_id: str, claimed_location: dict[str, Any]) -> dict[str, Any]:
        """Check that a location lies on a survey's axes.

        Call this before you say where a fault, horizon or anomaly is. The keys of `claimed_location` are inline,
        crossline and sample (also time or depth), and cdp, shot or offset where the survey has such an axis, as in
        {"inline": 120, "crossline": 880, "sample": "200 ms"}. Values are line numbers, times or depths, never
        indices. One that is outside the survey, or between two stored positions, FAILs with the nearest position.
        """
        return await seismic.verify_spatial_coordinates(survey_id, claimed_location, project=project)

    @tool
    async def convert_coordinates(
        survey_id: str,
        inline: float | None = None,
        crossline: float | None = None,
        x: float | None = None,
        y: float | None = None,
        latitude: float | None = None,
        longitude: float | None = None,
    ) -> dict[str, Any]:
        """Convert a place between inline/crossline, X/Y and latitude/longitude, by a survey's own grid.

        Call this before you say which lines a well lies on, or where a line number is on the map. Give exactly one
        pair. X and Y are in the survey's coordinate system and `unit`. Degrees are on its `datum`, which may not be
        WGS 84, and are null if the file has no coordinate system. Line numbers may be fractions: `nearest` is the
        closest stored position, and `is_inside` says whether the place is in the survey. All of it is derived.
        """
        return await seismic.convert_coordinates(
            survey_id,
            inline=inline,
            crossline=crossline,
            x=x,
            y=y,
            latitude=latitude,
            longitude=longitude,
            project=project,
        )

    @tool
    async def check_statistical_consistency(statistics: dict[str, Any]) -> dict[str, Any]:
        """Check that statistics can all be true of one set of samples: min ≤ mean ≤ max, percentiles ascend, and so on.

        Call this on figures that you were given or derived, when there is no section to recompute them from. It reads
        no file, so PASS means possible, not true. The keys are <statistics>.
        """
        return await seismic.check_statistical_consistency(statistics)
