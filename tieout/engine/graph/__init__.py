"""The SQL files, and the graph of tables that they make."""
