-- One distinct definition that models delivered, and the hash by which the ledger knows it.
select hash as definition_id, ubx_definition_basis(value) as definition_basis
from raw.ubx_extractions_definitions
