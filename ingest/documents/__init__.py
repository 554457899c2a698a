"""A user's own documents, schemas and extractions, as rows."""
