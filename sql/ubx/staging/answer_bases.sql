-- One distinct definition that models delivered, and the hash by which the ledger knows it.
select definition_id, ubx_definition_basis(definition) as definition_basis
from ubx.answers
