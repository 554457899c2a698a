-- One manual that has an extraction.
select distinct manual from ubx.extractions
