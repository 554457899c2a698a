"""tieout ties extracted values to evidence, repairs them from the source, or flags them with the reason."""
